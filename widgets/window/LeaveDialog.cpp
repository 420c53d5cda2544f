#include "widgets/window/LeaveDialog.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/window/Dashboard.h"

#include <QMessageBox>

namespace cloister {

namespace {

void askToLeaveSite(Dashboard &dashboard, const QString &siteLabel, const std::function<void()> &leave)
{
    const QString question = Tr::tr("Leave %1?").arg(siteLabel);
    const QString lost = dashboard.workInProgress();
    const QList<Job> kept = dashboard.keptJobs();
    if (kept.isEmpty()) {
        confirm(&dashboard, question, lost, Tr::tr("Leave"), Tr::tr("Stay"), leave);
        return;
    }

    const int count = static_cast<int>(kept.size());
    QStringList ids;
    QStringList lines{question + u'\n', Tr::tr("(This job|These jobs) can keep running without Cloister, and will hold "
                                               "(its|their) GPUs until (its|their) time is up:",
                                               nullptr, count)};
    for (const Job &job : kept) {
        ids << job.id;
        lines << u"    %1 (%2)"_s.arg(jobTitle(job), progressText(job));
    }
    lines << u'\n'
                 + Tr::tr("Ending (it|them) loses work that is not saved, and runs: %1", nullptr, count)
                       .arg(dashboard.cluster().jobs().controlCommand(JobAction::Cancel, ids))
          << lost;

    QMessageBox *box = makeMessageBox(&dashboard, lines.join(u'\n').trimmed());
    QPushButton *keep = box->addButton(Tr::tr("Keep (it|them) running", nullptr, count), QMessageBox::AcceptRole);
    QPushButton *release =
        box->addButton(Tr::tr("End (it|them) and release the GPUs", nullptr, count), QMessageBox::DestructiveRole);
    box->addButton(Tr::tr("Stay"), QMessageBox::RejectRole);
    keep->setObjectName("keepJobs");
    release->setObjectName("releaseJobs");
    box->setDefaultButton(keep);
    QObject::connect(keep, &QPushButton::clicked, &dashboard, leave, Qt::QueuedConnection);
    QObject::connect(release, &QPushButton::clicked, &dashboard, [&dashboard, ids, leave] {
        whenDone(dashboard.cluster().jobs().control(JobAction::Cancel, ids, &dashboard),
                 [&dashboard, leave](const Result<void> &result) {
                     if (result)
                         leave();
                     else
                         confirm(&dashboard, Tr::tr("The jobs may still be running. Leave anyway?"),
                                 result.error().text(), Tr::tr("Leave"), Tr::tr("Stay"), leave);
                 });
    });
    box->open();
}

} // namespace

bool wouldAskToLeave(const Dashboard &dashboard)
{
    return !dashboard.workInProgress().isEmpty() || !dashboard.keptJobs().isEmpty();
}

void askToLeave(MainWindow &window, MainWindow::Dashboards unasked, const std::function<void()> &agreed)
{
    unasked.removeIf([](const QPointer<Dashboard> &each) { return !each || !wouldAskToLeave(*each); });
    if (unasked.isEmpty()) {
        agreed();
        return;
    }
    Dashboard &first = *unasked.takeFirst();
    window.showSite(first);
    askToLeaveSite(first, window.allSites().label(first.cluster()),
                   [&window, unasked, agreed] { askToLeave(window, unasked, agreed); });
}

} // namespace cloister
