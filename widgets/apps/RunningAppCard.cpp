#include "widgets/apps/RunningAppCard.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"

namespace cloister {

RunningAppCard::RunningAppCard(AppController &controller, Notice &notice)
    : m_controller(controller)
    , m_icon(new IconView(20))
    , m_title(makeLabel({}, "heading"))
    , m_place(new ElidedLabel("muted"))
    , m_status(new AppStatus(controller))
    , m_problem(new Notice)
    , m_open(makeButton({}, "openApp", "primary"))
    , m_copy(makeButton(tr("Copy link"), "copyLink"))
    , m_log(makeButton(tr("Log"), "appLog"))
    , m_stop(makeButton({}, "stopApp"))
    , m_dismiss(makeButton(tr("Remove from this list"), "dismissApp"))
{
    setRole(this, "card");
    setLayout(makeColumn(
        {makeRow({m_icon, m_title, stretched(m_place), m_open, m_copy, m_log, m_stop, m_dismiss}), m_status, m_problem},
        6));
    layout()->setContentsMargins(16, gap, 16, gap);

    // Queued, as an action may take this card away.
    const auto onClick = [this](QPushButton *button, const std::function<void(RunningApp &)> &act) {
        connect(button, &QPushButton::clicked, this, [this, act] {
            if (m_app)
                QMetaObject::invokeMethod(m_app, [app = m_app.get(), act] { act(*app); }, Qt::QueuedConnection);
        });
    };
    onClick(m_open, [&controller](RunningApp &app) { controller.open(app); });
    onClick(m_copy, [&controller, &notice](RunningApp &app) { controller.copyLink(app, notice); });
    onClick(m_log, [&controller](RunningApp &app) { controller.showLog(app); });
    onClick(m_stop, [&controller, &notice](RunningApp &app) { controller.stop(app, notice); });
    onClick(m_dismiss, &RunningApp::dismiss);
    connect(m_problem, &Notice::actionClicked, this, &RunningAppCard::x11Wanted);
}

void RunningAppCard::present(RunningApp *app)
{
    m_app = app;
    const RunningApp::Origin &origin = app->origin();
    const std::optional<Job> job = m_controller.jobOf(*app);
    const bool isUnreachable = app->state() == RunningApp::State::Unreachable;
    QString place =
        origin.place.job.isEmpty() ? tr("on %1").arg(origin.place.host) : tr("in job %1").arg(origin.place.job);
    if (job && job->isRunning())
        place = tr("in job %1, on %2").arg(origin.ownsJob ? job->id : jobTitle(*job), job->nodes.value(0));

    m_icon->setIcon(themedIcon(app->isGraphical() ? u"desktop"_s : u"browser"_s));
    m_title->setText(app->title());
    m_place->setText(place);
    m_status->setApp(app);
    const std::optional<Failure> failure = app->failure();
    if (failure && failure->kind == Failure::Kind::NoVncServer && m_controller.cluster().takesJobs())
        m_problem->warn(failure->text(), tr("Use X11…"));
    else
        m_problem->showFailure(failure);

    m_open->setText(isUnreachable ? tr("Try again") : tr("Open"));
    m_open->setEnabled(app->isReady() || isUnreachable);
    m_copy->setEnabled(app->isReady());
    m_stop->setText(origin.port > 0 ? tr("Stop forwarding") : tr("Stop…"));
    m_stop->setEnabled(m_controller.cluster().isOnline());
    for (QPushButton *button : {m_open, m_copy, m_stop})
        button->setHidden(app->isOver());
    m_log->setVisible(origin.port == 0);
    m_dismiss->setVisible(app->isOver() || (isUnreachable && !origin.ownsJob));
}

} // namespace cloister
