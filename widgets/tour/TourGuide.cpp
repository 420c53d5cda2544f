#include "widgets/tour/TourGuide.h"

#include "base/Text.h"
#include "cluster/doctor/Finding.h"
#include "cluster/terminal/TerminalSession.h"
#include "cluster/tour/Tours.h"
#include "widgets/jobs/JobWizard.h"
#include "widgets/parts/Page.h"
#include "widgets/terminal/TerminalView.h"
#include "widgets/tour/CodeSaving.h"
#include "widgets/tour/TerminalWatch.h"
#include "widgets/tour/TourPanel.h"
#include "widgets/tour/TourRing.h"
#include "widgets/tour/TourTarget.h"
#include "widgets/tour/Typist.h"

#include <QApplication>
#include <QSplitter>
#include <QStackedWidget>

namespace cloister {

namespace {

// What a wizard has against going on: the cluster's refusal, or a field that is wrong.
QString complaintsOn(const QWidget &page)
{
    QStringList words;
    for (const Notice *notice : page.findChildren<Notice *>()) {
        if (notice->isVisible() && notice->property("role") == u"alert"_s)
            words << notice->text();
    }
    for (const QLabel *note : page.findChildren<QLabel *>()) {
        if (note->isVisible() && note->property("role") == u"danger"_s)
            words << note->text();
    }
    return excerpt(words.join(u' '));
}

} // namespace

TourGuide::TourGuide(const SiteWatchers &site, QWidget &dashboard, const QStackedWidget &pages)
    : QObject(&dashboard)
    , m_site(site)
    , m_dashboard(dashboard)
    , m_pages(pages)
    , m_dock(new QSplitter(Qt::Vertical))
    , m_patience(this)
{
    m_dock->setChildrenCollapsible(false);
    m_dock->setHandleWidth(10);
    m_tick.callOnTimeout(this, &TourGuide::follow);
    m_patience.setObjectName("patience");
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] { m_isStuck = true; });
}

TourGuide::~TourGuide() = default;

void TourGuide::begin(const Tour &tour, TourRun::From from)
{
    if (!canTour(m_site.cluster, tour)) {
        emit demoRequested(tour);
        return;
    }
    if (!m_panel)
        makePanel();
    m_run.reset();
    m_run = std::make_unique<TourRun>(m_site, tour, from);
    m_panel->show();
    const auto isLong = [](const TourStep &step) { return step.text.count(u'\n') > 4 || step.text.contains("!["_L1); };
    placePanel(m_wantsBeside.value_or(std::ranges::any_of(tour.steps, isLong)));
    // Widgets tell nobody that they have moved, or that something around them has.
    m_tick.start(120ms);
    move(nullptr, true);
}

void TourGuide::leave()
{
    if (!m_run)
        return;
    m_tick.stop();
    m_patience.stop();
    m_target.reset();
    m_terminals.reset();
    m_typist.reset();
    m_run.reset();
    m_ring->hide();
    if (m_panel->isAncestorOf(QApplication::focusWidget()))
        page()->setFocus();
    m_panel->hide();
    emit changed();
}

void TourGuide::expectChange()
{
    if (m_run)
        m_run->watch().expectChange();
}

Page *TourGuide::page() const
{
    return static_cast<Page *>(m_pages.currentWidget());
}

void TourGuide::makePanel()
{
    m_panel = new TourPanel;
    m_dock->addWidget(m_panel);
    m_dock->setStretchFactor(0, 1);
    connect(m_panel, &TourPanel::moveRequested, this, [this] {
        m_wantsBeside = m_dock->orientation() == Qt::Vertical;
        placePanel(m_dock->orientation() == Qt::Vertical);
    });
    connect(m_panel, &TourPanel::typingRequested, this, [this](int block) {
        m_nextBlock = block + 1;
        typeLines(m_blocks.value(block).commands());
    });
    connect(m_panel, &TourPanel::savingRequested, this, [this](int block) {
        askToSaveCode(m_panel, m_site.cluster, m_blocks.value(block), [this](const QString &outcome) {
            m_remark = outcome;
            expectChange();
        });
    });
    m_ring = new TourRing(&m_dashboard);
    connect(m_panel, &TourPanel::nextRequested, this, [this] { move(&TourRun::next, true); });
    connect(m_panel, &TourPanel::backRequested, this, [this] { move(&TourRun::back, true); });
    connect(m_panel, &TourPanel::leaveRequested, this, &TourGuide::leave);
    connect(m_panel, &TourPanel::hintRequested, this, [this] {
        m_isStuck = true;
        follow();
    });
    connect(m_panel, &TourPanel::controlRequested, this, [this] {
        turnToControl();
        m_target->focus();
    });
    connect(m_panel, &TourPanel::entryRequested, this, &TourGuide::enterForLearner);
    connect(m_panel, &TourPanel::finishRequested, this, [this] {
        m_run->tidyUp();
        emit pageRequested("learn", {});
        leave();
    });
}

void TourGuide::move(void (TourRun::*way)(), bool isAskedFor)
{
    const bool wasTyping = !m_target || m_target->control().takesText();
    const bool takesFocus = isAskedFor || m_panel->isAncestorOf(QApplication::focusWidget());
    if (way)
        std::invoke(way, *m_run);
    const TourStep step = m_run->step();
    const TourControl *control = controlOf(step);
    m_target = control ? std::make_unique<TourTarget>(*control, m_dashboard, m_pages) : nullptr;
    m_terminals = std::make_unique<TerminalWatch>(m_pages);
    connect(m_terminals.get(), &TerminalWatch::lineEntered, &m_run->watch(), &TourWatch::expectChange);
    m_wasOpen = m_isStuck = false;
    m_state = {};
    m_nextBlock = 0;
    m_remark.clear();
    if (isAskedFor)
        m_typist.reset();
    if (step.until.isEmpty())
        m_patience.stop();
    else
        m_patience.start(40s);
    turnToControl();
    follow();
    if (takesFocus)
        m_panel->takeFocus();
    else
        passFocus(wasTyping);
    emit changed();
}

void TourGuide::placePanel(bool isBeside)
{
    m_dock->setOrientation(isBeside ? Qt::Horizontal : Qt::Vertical);
    m_panel->setBeside(isBeside);
    const int whole = isBeside ? m_dock->width() : m_dock->height();
    const int panel = isBeside ? whole * 36 / 100 : 1;
    m_dock->setSizes({whole - panel, panel});
}

// Someone who is typing in a field must not find the rest of their keys going elsewhere.
void TourGuide::passFocus(bool wasTyping)
{
    const QWidget *focused = m_dashboard.window()->focusWidget();
    if (QApplication::activeModalWidget() || (wasTyping && focused && focused->isVisible()))
        return;
    if (m_target && m_target->widget() && !m_run->step().until.isEmpty() && !m_state.isMet())
        m_target->focus();
    else
        m_panel->takeFocus();
}

void TourGuide::enterForLearner()
{
    if (const QString text = m_run->step().enter; !text.isEmpty()) {
        turnToControl();
        m_target->enter(text);
        return;
    }
    // After the last block, it starts again with the first.
    for (qsizetype tried = 0; tried < m_blocks.size(); ++tried) {
        if (const QStringList lines = m_blocks[m_nextBlock++ % m_blocks.size()].commands(); !lines.isEmpty()) {
            typeLines(lines);
            return;
        }
    }
}

TerminalView *TourGuide::shownTerminal() const
{
    const auto *terminals = m_pages.findChild<Page *>("terminal", Qt::FindDirectChildrenOnly);
    for (const TerminalSession *session : m_pages.findChildren<TerminalSession *>()) {
        auto *view = qobject_cast<TerminalView *>(session->parent());
        if (terminals && view && terminals->isAncestorOf(view) && view->isVisibleTo(terminals) && !session->hasEnded())
            return view;
    }
    return nullptr;
}

TerminalView &TourGuide::showTerminal()
{
    emit pageRequested("terminal", {});
    if (!shownTerminal())
        emit terminalRequested(loginTerminal(m_site.cluster));
    return *shownTerminal();
}

void TourGuide::typeLines(const QStringList &lines)
{
    TerminalView &terminal = showTerminal();
    m_remark.clear();
    m_typist = std::make_unique<Typist>(terminal, lines);
    terminal.setFocus();
}

QString TourGuide::lastError() const
{
    constexpr qsizetype mostLines = 12;
    const TerminalView *terminal = shownTerminal();
    QStringList lines = terminal ? terminal->screen().allText().trimmed().split(u'\n') : QStringList();
    lines = lines.mid(std::max<qsizetype>(0, lines.size() - mostLines));
    if (m_run && m_state.kind == StepState::Kind::Trouble)
        lines.prepend(m_state.words);
    return withoutSecrets(lines.join(u'\n'));
}

QString TourGuide::remark() const
{
    if (!m_typist || !m_typist->terminal() || (!m_typist->awaitsEnter() && m_typist->linesLeft() == 0))
        return m_remark;
    if (!m_typist->awaitsEnter())
        return tr("The next line is typed when the prompt is back.");
    const int left = int(m_typist->linesLeft());
    return left == 0 ? tr("Press Enter to run it.")
                     : tr("Press Enter to run this line. %n more will follow.", nullptr, left);
}

void TourGuide::turnToControl()
{
    if (!m_target)
        return;
    const QString name = m_target->control().page;
    const QString job = m_run->watch().job().id();
    const bool isAboutJob = !job.isEmpty() && (name == u"job" || name == u"jobs" || name == u"gpus");
    if (!m_target->isOnPage() || isAboutJob)
        emit pageRequested(name, isAboutJob ? job : QString());
    m_target->reveal();
}

void TourGuide::follow()
{
    // Another site is in view. The step is judged when the learner is back.
    if (!m_dashboard.isVisible())
        return;
    m_terminals->look();
    if (m_target)
        m_target->look();
    m_ring->surround(m_target ? m_target->area() : QRect());
    if (const auto *wizard = qobject_cast<const JobWizard *>(page()))
        m_run->followForm(wizard->answers());

    const TourStep step = m_run->step();
    m_blocks = m_run->codeBlocks();
    // What was done stays done, though a later answer in the form may undo it.
    StepState state = m_state.isMet() ? m_state : judge(step);
    // A step that was done before it was shown still has something to say, so it waits for Next.
    if (state.isMet() && m_wasOpen) {
        move(&TourRun::next, false);
        return;
    }
    m_wasOpen = m_wasOpen || state.kind == StepState::Kind::Waiting || state.kind == StepState::Kind::Trouble;
    if (const auto why = state.isMet() || state.kind == StepState::Kind::Trouble ? std::nullopt : obstacle(step))
        state = StepState::trouble(*why);
    const auto isTrouble = [](const StepState &one) { return one.kind == StepState::Kind::Trouble; };
    if (isTrouble(std::exchange(m_state, state)) != isTrouble(state))
        emit changed();
    m_panel->present({.tourTitle = m_run->tour().title,
                      .index = m_run->index(),
                      .count = m_run->stepCount(),
                      .step = step,
                      .values = m_run->watch().values(),
                      .state = state,
                      .mayGoOn = step.until.isEmpty() || state.isMet() || m_run->hasPassed(),
                      .showsHint = !state.isMet() && (m_isStuck || state.kind == StepState::Kind::Trouble),
                      .needsRealSite = m_site.cluster.site().isSimulated() && needsRealSite(step.command),
                      .pictures = m_run->tour().pictures,
                      .offersCode = m_run->tour().offersCode,
                      .hasCommands = std::ranges::any_of(
                          m_blocks, [](const CodeBlock &block) { return !block.commands().isEmpty(); }),
                      .remark = remark()});
}

StepState TourGuide::judge(const TourStep &step) const
{
    const TourCondition condition = conditionOf(step);
    if (condition == TourCondition::None)
        return {};
    return condition <= TourCondition::JobTerminalShows ? judgeWindow(step) : m_run->watch().state();
}

StepState TourGuide::judgeWindow(const TourStep &step) const
{
    const TourCondition condition = conditionOf(step);
    if (condition == TourCondition::PageShown)
        return StepState::metIf(page()->objectName() == step.value);
    if (condition == TourCondition::TerminalOpen)
        return StepState::metIf(m_terminals->isAnyOpen());
    if (condition == TourCondition::TerminalShows || condition == TourCondition::JobTerminalShows) {
        QStringList typed{step.enter};
        for (const CodeBlock &block : m_blocks)
            typed << block.commands();
        if (m_terminals->hasShown(step.value, typed, condition == TourCondition::JobTerminalShows))
            return StepState::metIf(true);
        if (const auto why = m_run->watch().job().whyNotRunning())
            return *why;
        if (!m_terminals->isAnyOpen() && m_blocks.isEmpty())
            return StepState::trouble(tr("No terminal is open."));
        const bool isAny = condition == TourCondition::TerminalShows;
        return StepState::waiting(
            (isAny ? tr("Waiting for “%1” in the terminal.") : tr("Waiting for “%1” in the job's terminal."))
                .arg(step.value));
    }
    if (!m_target)
        return {};
    // A wizard fills in its defaults once the cluster has answered.
    if (m_target->control().isInWizard() && m_target->isOnPage() && !page()->isReady())
        return {};
    return StepState::metIf(m_target->isUsed(step));
}

std::optional<QString> TourGuide::obstacle(const TourStep &step) const
{
    if (const auto failure = m_run->failure())
        return failure->text();
    if (step.until.isEmpty())
        return std::nullopt;
    if (const auto words = m_terminals->refusal(); words && conditionOf(step) == TourCondition::JobRunning)
        return tr("The job was refused, and its terminal has ended. %1").arg(*words);
    if (!m_target)
        return std::nullopt;
    const TourControl &control = m_target->control();
    const bool isLastOfForm = control.isInWizard() && control.widget == u"run" && m_target->isOnPage();
    if (const QString words = isLastOfForm ? complaintsOn(*page()) : QString(); !words.isEmpty())
        return tr("That did not work. %1").arg(words);
    if (m_isStuck && !m_target->wasSeen())
        return tr("The button or field for this step is not on the page. The site may not offer it, or you may need to "
                  "finish an earlier step first.");
    return std::nullopt;
}

} // namespace cloister
