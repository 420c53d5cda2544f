#include "UserTextTargets.h"

#include "Targets.h"
#include "base/AddressSecrets.h"
#include "model/CodeBlocks.h"
#include "model/EditableText.h"
#include "model/LogDiagnosis.h"
#include "model/LogFigures.h"
#include "model/Notebook.h"
#include "model/PathText.h"
#include "model/RelayFrame.h"
#include "model/SourceLinks.h"
#include "model/Sweep.h"
#include "schedulers/registry/Registry.h"
#include "store/AppFiles.h"
#include "store/TourFile.h"
#include "tools/software/PackageFiles.h"

#include <cmath>

namespace cloister::fuzz {

void fuzzLogs(const QByteArray &bytes)
{
    const QString log = QString::fromUtf8(bytes);
    for (const LogFigure &figure : figuresIn(log)) {
        for (const QPointF point : figure.points)
            require(std::isfinite(point.x()) && std::isfinite(point.y()), "a chart's points are finite");
    }
    for (const SourceLink &link : findSourceLinks(log))
        require(link.start >= 0 && link.start + link.length <= log.size(), "a link lies in its log");
    if (const auto diagnosis = diagnoseLog(log))
        require(!diagnosis->advice.isEmpty(), "a diagnosis has advice");
}

void fuzzJobScripts(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    if (const auto sweep = Sweep::parse(text))
        require(sweep->isEmpty() || sweep->valuesOf(sweep->taskCount() - 1).size() == sweep->parameters().size(),
                "a task has a value of each parameter");
    const auto form = readAnyJobScript(text);
    if (!form)
        return;
    for (const JobForm::Values &change : QList<JobForm::Values>{
             {}, {{"launcher", "torchrun"}, {"restarts", "2"}}, {{"sweep", "a=1,2"}, {"gpus", "2"}}}) {
        const JobPlan plan = jobScripts("slurm").plan(form->with(change), {});
        require(!plan.script.isEmpty() || !plan.problems.isEmpty(), "a form gives a script or says why not");
    }
}

void fuzzLessons(const QByteArray &bytes)
{
    for (const QString &name : QStringList{"a.md", "a.json"}) {
        const auto tour = store::parseTour(bytes, name);
        require(tour ? !tour->steps.isEmpty() : !tour.error().message.isEmpty(), "a lesson has steps or an error");
        for (const CodeBlock &block : codeBlocksOf(tour.value_or(Tour())))
            require(block.isShell() || block.commands().isEmpty(), "only shell code is typed");
    }
    const auto app = store::parseAppFile(bytes, "a.json");
    require(app || !app.error().message.isEmpty(), "a refused app says why");
}

void fuzzFiles(const QByteArray &bytes)
{
    require(bytes.contains('\0') || pathBytes(pathText(bytes)) == bytes, "any path can be shown and read back");
    if (const auto editable = EditableText::from(bytes))
        require(editable->bytesOf(editable->text()) == bytes, "saving an unedited file changes no byte");
    const auto notebook = readNotebook(bytes);
    require(notebook || !notebook.error().message.isEmpty(), "a refused notebook says why");
    QByteArray stream = RelayFrame{"data", 7, bytes}.encoded() + bytes;
    require(RelayFrame::takeFrom(stream).value_or(RelayFrame()).payload == bytes && stream == bytes,
            "a frame carries any bytes");
    RelayFrame::takeFrom(stream);
}

void fuzzPackages(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    for (const QString &name : QStringList{"environment.yml", "requirements.txt"}) {
        const auto file = readPackageFile(text, name);
        require(file ? !textOf(*file).isEmpty() : !file.error().message.isEmpty(),
                "a package file has text or an error");
    }
    for (const PathReference &reference : pathsIn(requirementLines(AddressSecrets().takeFromRequirements(text))))
        require(!reference.path.startsWith(u'/'), "only relative paths are uploaded");
}

} // namespace cloister::fuzz
