#include "widgets/workshop/ClassProgressView.h"

#include "base/Csv.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/workshop/ClassLink.h"
#include "model/Workshop.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace cloister {

namespace {

QString timeSince(const QDateTime &time)
{
    const Seconds length(time.secsTo(QDateTime::currentDateTimeUtc()));
    return length < 1min ? Tr::tr("under 1 min") : formatDuration(std::chrono::floor<std::chrono::minutes>(length));
}

QList<KeyedModel<StepGroup>::Column> stepColumns()
{
    const auto count = [](const StepGroup &group) { return group.learners.size(); };
    const auto longest = [](const StepGroup &group) {
        const LearnerReport &first = group.learners.first();
        return first.hasFinished() ? QString() : timeSince(first.stepSince);
    };
    return {{Tr::tr("Step"), &StepGroup::place},
            {Tr::tr("People"), [count](const StepGroup &group) { return QString::number(count(group)); }, count},
            {Tr::tr("Longest"), longest,
             [](const StepGroup &group) { return group.learners.first().stepSince.toSecsSinceEpoch(); }}};
}

LearnerReport::Help helpOf(const LearnerReport &report)
{
    return report.help.value_or(LearnerReport::Help());
}

QList<KeyedModel<LearnerReport>::Column> handColumns()
{
    return {{Tr::tr("Learner"), &LearnerReport::user},
            {Tr::tr("Waited"),
             [](const LearnerReport &report) {
                 return helpOf(report).isAnswered ? Tr::tr("helped") : timeSince(helpOf(report).since);
             },
             [](const LearnerReport &report) { return helpOf(report).since.toSecsSinceEpoch(); }},
            {Tr::tr("Message"), [](const LearnerReport &report) { return helpOf(report).message; }}};
}

QList<KeyedModel<LearnerReport>::Column> learnerColumns()
{
    const auto icon = [](const LearnerReport &report) {
        if (report.help || report.isInTrouble)
            return themedIcon(report.help ? u"hand"_s : u"warning"_s, &Colours::warning);
        return report.hasFinished() ? themedIcon("check", &Colours::good) : themedIcon("learn");
    };
    // The number comes first, as the column is narrow.
    const auto step = [](const LearnerReport &report) {
        return report.step < report.steps
                   ? u"%1. %2 (%3)"_s.arg(QString::number(report.step + 1), report.stepTitle, report.lesson)
                   : report.lesson;
    };
    return {{Tr::tr("Learner"), &LearnerReport::user},
            {Tr::tr("Progress"), standingText, {}, icon},
            {Tr::tr("On this step"),
             [](const LearnerReport &report) { return report.hasFinished() ? QString() : timeSince(report.stepSince); },
             [](const LearnerReport &report) { return report.stepSince.toSecsSinceEpoch(); }},
            {Tr::tr("Step"), step}};
}

} // namespace

ClassProgressView::ClassProgressView(SiteSession &session)
    : m_session(session)
    , m_reports(session)
    , m_steps(new KeyedModel<StepGroup>(&StepGroup::place, stepColumns(), this))
    , m_hands(new KeyedModel<LearnerReport>(&LearnerReport::user, handColumns(), this))
    , m_people(new KeyedModel<LearnerReport>(&LearnerReport::user, learnerColumns(), this))
    , m_handsTitle(makeLabel({}, "strong"))
    , m_peopleTitle(makeLabel({}, "strong"))
    , m_details(new QPlainTextEdit)
    , m_helped(makeButton(tr("Mark as helped"), "markHelped", "link"))
    , m_posted(new ElidedLabel("muted"))
    , m_notice(new Notice)
    , m_state(new StateView(makePanel(makeColumn({stretched(makeTables()), makeNoteRow(), m_posted}))))
{
    setLayout(makeColumn({m_notice, stretched(m_state)}));
    layout()->setContentsMargins(0, 8, 0, 0);
    connect(m_state, &StateView::actionClicked, this, [this] {
        if (m_reports.hasData() && m_reports.value().state == ClassFolder::State::Missing)
            confirmChange(m_session, m_reports.planFolder(), *m_notice, [this] { m_reports.refresh(); });
        else
            m_reports.refresh();
    });
}

void ClassProgressView::present(const QStringList &members, const Alias &alias)
{
    m_members = members;
    m_alias = alias;
    presentAgain();
}

QLayout *ClassProgressView::makeTables()
{
    auto *steps = new Table(m_steps, tr("The class by step"));
    steps->horizontalHeader()->setStretchLastSection(false);
    steps->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    steps->setTextElideMode(Qt::ElideMiddle);
    m_handTable = new Table(m_hands, tr("Raised hands"));
    m_peopleTable = new Table(m_people, tr("Learners"));
    m_peopleTable->setObjectName("learnerSteps");
    m_handTable->offerInMenu({m_helped});
    for (Table *table : {steps, m_handTable, m_peopleTable}) {
        table->setRowPadding(8);
        table->keepNoLayout();
    }
    m_details->setReadOnly(true);
    followZoom(this, [this] { m_details->setFont(Theme::fixedFont()); });
    m_details->setTabChangesFocus(true);
    m_details->setObjectName("reportDetails");
    m_details->setAccessibleName(tr("The chosen learner"));
    m_details->setPlaceholderText(tr("Choose a learner to see their step, message and error."));

    connect(m_handTable, &Table::selectedKeysChanged, this, [this] {
        for (const QString &user : m_handTable->selectedKeys())
            m_peopleTable->selectKey(user);
    });
    connect(m_peopleTable, &Table::selectedKeysChanged, this, &ClassProgressView::presentDetails);
    connect(m_helped, &QPushButton::clicked, this, [this] {
        for (const LearnerReport &report : m_reports.value().reports) {
            if (m_peopleTable->selectedKeys().contains(m_alias ? m_alias(report.user) : report.user))
                m_answered[report.user] = helpOf(report).since;
        }
        presentAgain();
    });
    QVBoxLayout *left =
        makeColumn({m_handsTitle, stretched(m_handTable), makeLabel(tr("By step"), "strong"), stretched(steps)}, 4);
    QVBoxLayout *right = makeColumn(
        {m_peopleTitle, stretched(m_peopleTable, 3), stretched(m_details, 2), makeRow({nullptr, m_helped})}, 4);
    return makeHalves(makePanel(left), makePanel(right));
}

QLayout *ClassProgressView::makeNoteRow()
{
    auto *note = new QLineEdit;
    note->setObjectName("classNote");
    note->setAccessibleName(tr("A note to the whole class"));
    note->setPlaceholderText(tr("A note to the whole class. Post an empty note to remove it"));
    note->setMaxLength(LearnerReport::longestMessage);
    QPushButton *post = makeButton(tr("Post"), "postNote");
    QPushButton *save = makeButton(tr("Export a summary…"), "exportSummary");
    connect(note, &QLineEdit::returnPressed, post, &QPushButton::click);
    connect(post, &QPushButton::clicked, this, [this, note] {
        whenDone(m_reports.post(note->text(), this), [this, note](const Result<void> &result) {
            m_notice->showFailure(failureIn(result));
            if (result)
                note->clear();
        });
    });
    connect(save, &QPushButton::clicked, this,
            [this] { saveAs(this, "class.csv", toCsv(summaryRows(m_reports.value().reports, m_silent)), m_notice); });
    return makeRow({stretched(note), post, save});
}

void ClassProgressView::presentAgain()
{
    const ClassFolder &folder = m_reports.value();
    QList<LearnerReport> reports = folder.reports;
    m_silent = m_members;
    m_silent.removeAll(folder.trainer);
    for (LearnerReport &report : reports) {
        m_silent.removeAll(report.user);
        if (m_alias && report.help)
            report.help = {.since = report.help->since};
        // Each look works the time out afresh, from a file's age in whole seconds.
        if (report.help && m_answered.contains(report.user))
            report.help->isAnswered = std::abs(m_answered[report.user].secsTo(report.help->since)) <= 5;
        if (m_alias)
            report.user = m_alias(report.user);
    }
    // Hands in the order that they went up, then problems, then whoever has been on a step for longest.
    std::ranges::sort(reports, {}, [](const LearnerReport &report) {
        return std::tuple(!report.help, helpOf(report).isAnswered, helpOf(report).since, !report.isInTrouble,
                          report.hasFinished(), report.stepSince, report.user);
    });
    m_people->setRows(reports);
    m_peopleTable->resizeColumnToContents(1);
    m_hands->setRows(filtered(reports, [](const LearnerReport &report) { return report.help.has_value(); }));
    m_steps->setRows(groupByStep(reports, *m_session.site().workshop));
    m_handsTitle->setText(m_hands->rows().isEmpty() ? tr("No hands are up")
                                                    : tr("%n hand(s) up", nullptr, int(m_hands->rows().size())));
    m_peopleTitle->setText(
        tr("Sharing their progress: %1 of %2").arg(reports.size()).arg(reports.size() + m_silent.size()));
    m_peopleTitle->setToolTip(m_silent.isEmpty() || m_alias
                                  ? QString()
                                  : plainToolTip(tr("Not sharing: %1").arg(m_silent.mid(0, 60).join(", "_L1))));
    m_posted->setText(tr("The class sees: %1").arg(folder.note));
    m_posted->setHidden(folder.note.isEmpty());
    presentDetails();
    presentState();
}

void ClassProgressView::presentState()
{
    const ClassFolder &folder = m_reports.value();
    const QString problem = whyClassFolderIsNotReady(folder, m_session.site());
    if (!m_reports.hasData())
        m_state->follow(m_reports, false, {});
    else if (folder.state == ClassFolder::State::Missing)
        m_state->showMessage({"learn", tr("See each learner's step, and who needs help"), problem,
                              tr("I am the trainer: create the folder…")});
    else if (!problem.isEmpty())
        m_state->showMessage({"warning", tr("Learners cannot report yet"), problem, tr("Look again")});
    else if (folder.trainer != m_session.identity().user)
        m_state->showMessage({"learn", tr("This is for the trainer"),
                              tr("Only %1 can see the learners' progress.").arg(folder.trainer)});
    else
        m_state->showContent();
}

void ClassProgressView::presentDetails()
{
    const auto report = m_people->find(m_peopleTable->selectedKeys().value(0));
    m_helped->setVisible(report && report->help && !helpOf(*report).isAnswered);
    QStringList lines;
    if (report) {
        lines << u"%1 · %2"_s.arg(report->user, placeText(*report)) << helpOf(*report).message << helpOf(*report).error;
        lines.removeAll(QString());
    }
    if (const QString text = lines.join(u'\n'); text != m_details->toPlainText())
        m_details->setPlainText(text);
}

} // namespace cloister
