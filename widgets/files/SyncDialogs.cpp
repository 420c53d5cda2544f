#include "widgets/files/SyncDialogs.h"

#include "base/Text.h"
#include "store/Drafts.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

#include <QCheckBox>
#include <QDialog>
#include <QHeaderView>

namespace cloister {

namespace {

// What would hurt most to lose comes first.
QList<FileProblem> syncRows(const TransferReport &report, bool sends, bool listsCopies)
{
    QList<FileProblem> rows;
    for (const FileConflict &conflict : report.conflicts) {
        if (conflict.isNewer)
            rows.prepend({conflict.name, sends ? Tr::tr("Newer on the cluster") : Tr::tr("Newer on this computer")});
        else
            rows.append({conflict.name, Tr::tr("May have changed on both sides")});
    }
    rows << report.problems;
    for (const QByteArray &name : listsCopies ? report.replaced : QByteArrayList())
        rows.append({name, Tr::tr("Changed")});
    for (const QByteArray &name : listsCopies ? report.newNames : QByteArrayList())
        rows.append({name, Tr::tr("New")});
    return rows;
}

// Gives the files that may be overwritten, or nothing if the user cancelled.
Task<std::optional<QList<FileConflict>>> reviewSync(QWidget *parent, QString question, QString verb,
                                                    QList<FileProblem> rows, QList<FileConflict> conflicts, bool sends)
{
    const auto name = [](const FileProblem &row) { return displayName(row.name); };
    auto *model = new KeyedModel<FileProblem>(
        name, {{Tr::tr("File"), name}, {Tr::tr("Difference"), &FileProblem::reason}}, nullptr);
    auto *table = new Table(model, Tr::tr("Files that differ"));
    model->setParent(table);
    model->allowBackgroundWork();
    model->setRows(rows);
    table->setRowPadding(8);
    table->setMinimumHeight(Theme::lines(14));
    table->setTextElideMode(Qt::ElideMiddle);
    table->horizontalHeader()->setStretchLastSection(false);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    const int count = int(conflicts.size());
    auto *overwrite = new QCheckBox(
        sends ? Tr::tr("Also overwrite the cluster's own version of %n file(s). This cannot be undone", nullptr, count)
              : Tr::tr("Also overwrite this computer's own version of %n file(s). This cannot be undone", nullptr,
                       count));
    overwrite->setObjectName("overwrite");
    QWidget *content = makePanel(makeColumn({table, overwrite}));
    overwrite->setHidden(conflicts.isEmpty());

    Awaited<std::optional<QList<FileConflict>>> answer(parent);
    const auto give = answer.callback();
    const QDialog *dialog = openDialog(parent, question, content, verb, [give, overwrite, conflicts] {
        give(overwrite->isChecked() ? conflicts : QList<FileConflict>());
    });
    QObject::connect(dialog, &QDialog::rejected, parent, [give] { give(std::nullopt); });
    co_return co_await answer;
}

Task<bool> settleUnsavedFiles(const SiteSession &session, SaveOpenFiles save, Notice &notice)
{
    QStringList paths;
    for (const Result<store::Draft> &draft : store::loadDrafts(session.storageKey())) {
        if (draft)
            paths << draft->path;
    }
    if (paths.isEmpty())
        co_return true;
    auto *savesFirst = new QCheckBox(Tr::tr("Save them first"));
    savesFirst->setObjectName("saveFirst");
    savesFirst->setChecked(bool(save));
    QWidget *content = makePanel(makeColumn({makeParagraph(paths.join(u'\n'), "strong"), savesFirst}));
    savesFirst->setHidden(!save);

    enum class Answer { Cancel, Submit, SaveAndSubmit };
    Awaited<Answer> answered(&notice);
    const auto give = answered.callback();
    const QDialog *dialog = openDialog(
        notice.parentWidget(), Tr::tr("Your changes to these files are not saved, so the job would not see them."),
        content, Tr::tr("Submit"),
        [give, savesFirst] { give(savesFirst->isChecked() ? Answer::SaveAndSubmit : Answer::Submit); });
    QObject::connect(dialog, &QDialog::rejected, &notice, [give] { give(Answer::Cancel); });
    const Answer answer = co_await answered;
    if (answer != Answer::SaveAndSubmit)
        co_return answer == Answer::Submit;
    const bool isSaved = co_await save(&notice);
    if (!isSaved)
        notice.warn(Tr::tr(
            "The job was not submitted, because a file could not be saved. Its tab on the Files page says why."));
    co_return isSaved;
}

} // namespace

Task<> syncAfterAsking(ProjectSync &sync, Transfer::Direction direction, Notice &notice)
{
    const bool sends = direction == Transfer::Direction::Upload;
    notice.hide();
    ProjectSync::Pass pass{direction, true};
    const TransferReport plan = co_await sync.run(pass, &notice);
    const QList<FileProblem> rows = syncRows(plan, sends, true);
    if (plan.failure) {
        notice.showFailure(plan.failure);
        co_return;
    }
    if (rows.isEmpty() && plan.sameFiles == 0) {
        notice.inform(
            sends ? Tr::tr("There is nothing to send.")
                  : Tr::tr("Nothing on the cluster matches the results' patterns. You can change them under Edit."));
        co_return;
    }
    // With nothing to copy it still runs, to record which files are the same.
    if (!rows.isEmpty()) {
        QString question = sends ? Tr::tr("Send the new and changed files (%1) to %2? Nothing is deleted.")
                                       .arg(formatSize(plan.copiedBytes), sync.project().remote)
                                 : Tr::tr("Fetch the new and changed results (%1) into %2? Nothing is deleted.")
                                       .arg(formatSize(plan.copiedBytes), sync.project().local);
        if (plan.copiedFiles == 0 && plan.newNames.isEmpty())
            question = Tr::tr("Only these files differ. They are left alone unless you choose to overwrite them.");
        const QString verb = sends ? Tr::tr("Send") : Tr::tr("Fetch");
        const auto agreed = co_await reviewSync(notice.parentWidget(), question, verb, rows, plan.conflicts, sends);
        if (!agreed)
            co_return;
        pass.mayReplace = *agreed;
    }
    pass.isDryRun = false;
    co_await sync.run(pass, &notice);
}

Task<bool> sendBeforeSubmitting(const SiteSession &session, SaveOpenFiles save, Projects &projects, Notice &notice)
{
    const bool goesOn = co_await settleUnsavedFiles(session, save, notice);
    if (!goesOn)
        co_return false;
    // A copy, since a project may be added or forgotten meanwhile.
    QList<ProjectSync *> all = projects.all();
    for (ProjectSync *sync : all) {
        if (!projects.all().contains(sync) || !sync->project().sendsBeforeSubmitting)
            continue;
        notice.inform(Tr::tr("Sending the changes to %1…").arg(sync->name()));
        ProjectSync::Pass pass;
        TransferReport report = co_await sync->run(pass, &notice);
        notice.hide();
        if (!report.failure && !report.isComplete()) {
            const QString question =
                Tr::tr(
                    "These files of %1 were not sent, so the job would use what is on the cluster. Submit it anyway?")
                    .arg(sync->name());
            const QString verb = Tr::tr("Submit");
            const auto agreed = co_await reviewSync(notice.parentWidget(), question, verb,
                                                    syncRows(report, true, false), report.conflicts, true);
            if (!agreed)
                co_return false;
            if (agreed->isEmpty())
                continue;
            pass.mayReplace = *agreed;
            const qsizetype knownProblems = report.problems.size();
            report = co_await sync->run(pass, &notice);
            if (!report.failure && report.conflicts.isEmpty() && report.problems.size() <= knownProblems)
                continue;
        }
        if (!report.isComplete()) {
            notice.warn(Tr::tr("The job was not submitted, because the changes to %1 could not be sent. %2")
                            .arg(sync->name(), sync->statusText()));
            co_return false;
        }
    }
    co_return true;
}

} // namespace cloister
