#include "widgets/files/ProjectDialog.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "widgets/forms/FormGrid.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/PathPicker.h"

#include <QLineEdit>

namespace cloister {

namespace {

QStringList patternsIn(const QString &text)
{
    return distinct(transformed(text.split(u'\n'), [](const QString &line) { return line.trimmed(); }));
}

FormGrid *makeProjectForm(Cluster &cluster, const SyncedProject &project)
{
    auto *form = new FormGrid;
    form->addText("local", ProjectDialog::tr("On this computer"), ProjectDialog::tr("The project's folder"));
    form->addText("remote", ProjectDialog::tr("On the cluster"),
                  ProjectDialog::tr("A folder of the same name in your home folder"));
    form->addLines("excludes", ProjectDialog::tr("Never send"));
    form->addLines("results", ProjectDialog::tr("Results"));
    form->row("excludes")
        .setHint(ProjectDialog::tr(
            "One pattern on each line, such as *.ckpt or /data. What .gitignore names is never sent either."));
    form->row("results").setHint(ProjectDialog::tr(
        "The folders and patterns that Fetch results brings back, such as *.png. They are never sent."));
    form->showProblems({});
    form->setValue("local", project.local);
    form->setValue("remote", project.remote);
    form->setValue("excludes", project.excludes.join(u'\n'));
    form->setValue("results", project.results.join(u'\n'));
    offerPaths(form->row("remote").editor(), cluster, Wanted::Folder);
    auto *local = static_cast<QLineEdit *>(form->row("local").editor());
    QAction *browse = local->addAction(themedIcon("files"), QLineEdit::TrailingPosition);
    browse->setText(ProjectDialog::tr("Browse this computer…"));
    QObject::connect(browse, &QAction::triggered, form, [form, local] {
        chooseFolder(form, ProjectDialog::tr("The project's folder"),
                     [local](const QString &folder) { local->setText(folder); });
    });
    return form;
}

} // namespace

ProjectDialog::ProjectDialog(Cluster &cluster, Projects &projects, ProjectSync *old, QWidget *parent)
    : QDialog(parent)
{
    const SyncedProject before =
        old ? old->project()
            : SyncedProject{.excludes = {".git", "__pycache__", ".venv"}, .results = {"results", "slurm-*.out"}};
    FormGrid *form = makeProjectForm(cluster, before);
    auto *notice = new Notice;
    QPushButton *save = makeButton(old ? tr("Save") : tr("Pair them"), "confirm", "primary");
    setUpDialog(
        *this, tr("Keep a project in sync"),
        makeColumn({form, notice, nullptr, makeRow({nullptr, makeCloseButton(*this, tr("Cancel"), "decline"), save})},
                   10));
    save->setDefault(true);
    resizeDialog(*this, {720, 440});

    connect(save, &QPushButton::clicked, this, [=, this, &cluster, &projects] {
        SyncedProject project = before;
        const QString local = form->value("local");
        project.local =
            QDir::cleanPath(local == u"~" || local.startsWith("~/"_L1) ? QDir::homePath() + local.sliced(1) : local);
        project.remote =
            resolveTyped(cluster, form->value("remote").isEmpty() ? fileNameOf(project.local) : form->value("remote"));
        project.excludes = patternsIn(form->value("excludes"));
        project.results = patternsIn(form->value("results"));
        // Other folders are not sent to until the user has seen what that would do.
        if (project.local != before.local || project.remote != before.remote)
            project.sendsOnSave = project.sendsBeforeSubmitting = false;
        const auto sync = projects.save(old, project);
        notice->showFailure(failureIn(sync));
        if (sync) {
            accept();
            emit saved(*sync);
        }
    });
}

} // namespace cloister
