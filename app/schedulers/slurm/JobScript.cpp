#include "schedulers/slurm/JobScript.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "schedulers/slurm/JobCheck.h"
#include "schedulers/slurm/JobCommands.h"
#include "schedulers/slurm/JobOptions.h"
#include "schedulers/slurm/JobPlaces.h"
#include "schedulers/slurm/OpenedScript.h"
#include "schedulers/slurm/Repeats.h"
#include "schedulers/slurm/ScriptReader.h"
#include "schedulers/slurm/Submission.h"
#include "tools/ScriptText.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// A form's batch script, and what submitting it takes.
struct BatchText
{
    QString header;
    QString body;
    QString folder;        // Where it is submitted from
    QStringList arguments; // The options that Cloister wrote
    JobForm typed;         // The form without what an opened script says by itself
};

// shellcheck would point out a $, a backslash or a curly quote in a name or a path, which is meant as it stands.
QString literalsNote(const JobForm &form)
{
    static const QRegularExpression special(uR"([$`\\“”‘’])"_s);
    const QString literals = form.name + form.account + form.folder + form.environment + form.sdk + form.image;
    return literals.contains(special) ? u"# shellcheck disable=SC2016,SC1003,SC1112\n"_s : QString();
}

BatchText newScript(const JobForm &form, const Choices &choices)
{
    const QStringList arguments = transformed(batchOptions(form, choices), &FieldOption::argument);
    QStringList kept = withDirectivePrefixes(form.kept).split(u'\n', Qt::SkipEmptyParts);
    QStringList lines{kept.value(0).startsWith("#!"_L1) ? kept.takeFirst() : u"#!/bin/bash"_s};
    for (const QString &argument : arguments)
        lines << "#SBATCH "_L1 + quoteOption(argument);
    lines << kept;
    if (const QString submitter = choices.site.partition(form.partition).batchCommand; submitter != u"sbatch")
        lines << u"# Submit with: %1 FILE"_s.arg(submitter.simplified());
    return {.header = lines.join(u'\n') + u'\n' + literalsNote(form) + u'\n',
            .body = sensorsLine(form, choices) + batchBody(form, form.command.trimmed() + u'\n', choices),
            .folder = form.folder,
            .arguments = arguments + transformed(directivesIn(form.kept), &Directive::argument),
            .typed = form};
}

// The fields whose options differ, with the new ones. That of a field that was cleared is empty.
QMap<QString, QString> editedOptions(const JobForm &opened, const JobForm &form, const Choices &choices)
{
    QMap<QString, QString> before;
    for (const FieldOption &option : batchOptions(opened, choices))
        before.insert(option.field, option.argument);
    QMap<QString, QString> edited;
    for (const FieldOption &option : batchOptions(form, choices)) {
        if (before.take(option.field) != option.argument)
            edited.insert(option.field, option.argument);
    }
    for (const QString &field : before.keys())
        edited.insert(field, {});
    return edited;
}

// A field that is filled in takes the place of the script's other way to say the same, as --mem does of --mem-per-cpu.
JobForm withoutReplacedOptions(JobForm form)
{
    const JobForm opened = OpenedScript(form.script).form();
    const QHash<QString, QString> own = optionsIn(opened.kept);
    const JobForm::Values before = opened.values();
    const JobForm::Values now = form.values();
    const auto dropIfReplaced = [&](const Directive &option) {
        const QString value = option.value.value_or(QString());
        const QString field = rivalField(option.name, value);
        // Other resources may share a --gres, and a --chdir is not the folder that the form means.
        const bool isReplaced = !field.isEmpty() && field != u"folder" && !option.sharesWord && !value.contains(u',')
                                && own.contains(option.name) && now[field] != before[field]
                                && (field == u"gpus" ? form.gpus > 0 : !now[field].isEmpty());
        return isReplaced ? std::optional(QString()) : std::nullopt;
    };
    QStringList lines;
    for (const QString &line : form.kept.split(u'\n'))
        lines << replaceDirectives(line, dropIfReplaced);
    form.kept = lines.join(u'\n');
    return form;
}

BatchText editedScript(const JobForm &form, const Choices &choices)
{
    const OpenedScript script(form.script, choices.request(OpenedScript(form.script).form().partition));
    const JobForm opened = script.form().with({{"script", form.script}});
    QMap<QString, QString> options = editedOptions(opened, form, choices);
    // Without a --chdir of its own, a script runs where it is submitted.
    if (!script.sets("folder"))
        options.remove("folder");

    JobForm::Values unedited;
    const JobForm::Values values = form.values();
    for (const auto &[field, value] : script.values().asKeyValueRange()) {
        if (values.value(field) == value)
            unedited.insert(field, {});
    }
    BatchText text{.header = script.header(options, form.kept),
                   .body = batchBody(
                       form, form.command == opened.command ? script.body() : form.command.trimmed() + u'\n', choices),
                   .folder = form.folder,
                   .arguments = options.values(),
                   .typed = form.with(unedited)};
    if (unedited.contains("folder"))
        text.folder = form.scriptPath.startsWith(u'/') ? QFileInfo(form.scriptPath).path()
                                                       : defaultJobFolder(choices.defaultAccount(), choices);
    return text;
}

void planShell(JobPlan &plan, const JobForm &form, const Choices &choices)
{
    plan.script = "#!/bin/bash\n"_L1 + literalsNote(form) + sensorsLine(form, choices);
    if (!form.folder.isEmpty())
        plan.script +=
            u"mkdir -p %1 && cd %1 || exit\n"_s.arg(ShellPath::fromTyped(form.folder, choices.identity).word);

    const SitePartition rules = choices.site.partition(form.partition);
    QStringList options = form.account.isEmpty() ? QStringList() : QStringList{"-A", form.account};
    static const QStringList batchOnly =
        splitWords("array error input no-requeue open-mode output parsable requeue wait");
    const auto suitsShell = [](const Directive &option) { return !batchOnly.contains(option.name); };
    options << transformed(slurmOptions(form, choices), &FieldOption::argument)
            << transformed(filtered(directivesIn(form.kept), suitsShell), &Directive::argument);
    const QStringList x11 = form.x11 ? QStringList{"--x11"} : QStringList();
    if (rules.shellCommand.isEmpty()) {
        plan.script += shellLines(form, QStringList{rules.runCommand} + options + x11, choices);
        plan.trial = {.program = rules.runCommand, .arguments = options << "true"};
    } else {
        options.removeAll("--partition="_L1 + form.partition);
        plan.script += shellJoin(QStringList{rules.shellCommand} + options + x11) + u'\n';
        // Such a partition may take no batch jobs.
        plan.isTrialExact = false;
    }
    plan.command = {.program = interactiveJobName,
                    .script = plan.script,
                    .mode = Command::Mode::Terminal,
                    .timeLimit = 0s,
                    .forwardsX11 = form.x11};
}

} // namespace

JobPlan planJob(const JobForm &given, const Choices &choices)
{
    const JobForm form = given.isOpenedScript() ? withoutReplacedOptions(given.pruned()) : given.pruned();
    const BatchText text = form.isOpenedScript() ? editedScript(form, choices) : newScript(form, choices);
    const QHash<QString, QString> options = optionsIn(text.header);

    JobPlan plan;
    plan.problems = checkJob(form, text.typed, choices);
    plan.total = totalOf(form, choices);
    plan.whyItWaits = whyItWaits(form, choices);
    plan.places = placesOf(text.typed, text.header, text.folder, choices);
    plan.clusters = options["clusters"].split(u',', Qt::SkipEmptyParts);
    plan.setUp = isShellScript(form) ? startUpLines(form, choices) : QString();
    const BatchRequest request{.program = choices.site.partition(form.partition).batchCommand,
                               .folder = plan.places.folder,
                               .unsetVariables = overridingVariables(text.arguments)};
    // With no work in it, in case a site's wrapper ignores --test-only.
    plan.trial = request.command(text.header + "true\n"_L1);
    if (!form.isSubmitted()) {
        planShell(plan, form, choices);
        return plan;
    }
    plan.script = text.header + text.body;
    plan.command = request.command(plan.script, form.scriptPath, options.contains("wait"));
    plan.command.arguments << "--parsable";
    // sbatch also reads these, anywhere in a script, and they would win over a line that was edited.
    static const QRegularExpression otherDirective("^#(PBS|BSUB)", QRegularExpression::MultilineOption);
    if (form.isOpenedScript() && plan.script.contains(otherDirective))
        plan.command.arguments << distinct(text.arguments);
    return plan;
}

} // namespace cloister::slurm
