#include "widgets/tour/TourPanel.h"

#include "base/Text.h"
#include "widgets/tour/LessonView.h"

#include <QAccessible>
#include <QLineEdit>
#include <QShortcut>

namespace cloister {

TourPanel::TourPanel()
    : m_position(makeLabel({}, "muted"))
    , m_title(new ElidedLabel("heading"))
    , m_text(new LessonView)
    , m_aside(new LessonView)
    , m_texts(makeRow({stretched(m_text, 2), stretched(m_aside)}, gap))
    , m_commandLabel(makeLabel({}, "muted"))
    , m_command(new QLineEdit)
    , m_enter(addButton(tr("Type it for me"), "tourEnter", "link", Qt::Key_I, &TourPanel::entryRequested))
    , m_show(addButton(tr("Show me"), "tourShow", "link", Qt::Key_G, &TourPanel::controlRequested))
    , m_hint(addButton(tr("Hint"), "tourHint", "link", Qt::Key_H, &TourPanel::hintRequested))
    , m_leave(addButton(tr("Leave"), "tourLeave", "link", Qt::Key_L, &TourPanel::leaveRequested))
    , m_skip(addButton(tr("Skip"), "tourSkip", "link", Qt::Key_S, &TourPanel::nextRequested))
    , m_back(addButton(tr("Back"), "tourBack", "", Qt::Key_B, &TourPanel::backRequested))
    , m_next(addButton(tr("Next"), "tourNext", "primary", Qt::Key_N, &TourPanel::nextRequested))
    , m_finish(addButton(tr("Finish"), "tourFinish", "primary", Qt::Key_N, &TourPanel::finishRequested))
    , m_move(addButton({}, "tourMove", "link", Qt::Key_M, &TourPanel::moveRequested))
{
    setObjectName("tour");
    setAccessibleName(tr("Lesson"));
    setRole(this, "tour");
    m_title->setObjectName("tourTitle");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_leave->setAccessibleDescription(tr("The Learn page can take you back to this step."));

    m_top =
        makeRow({stretched(makeRow({m_position, stretched(m_title), m_move})),
                 makeRow({m_enter, m_show, m_hint, m_skip, nullptr, m_leave}, 0), makeRow({m_back, m_next, m_finish})});
    setLayout(makeColumn({m_top, stretched(makeBody())}, 2));
    connect(m_text, &LessonView::typingRequested, this, &TourPanel::typingRequested);
    connect(m_text, &LessonView::savingRequested, this, &TourPanel::savingRequested);
    layout()->setContentsMargins(gap, 8, gap, 8);
    followZoom(this, [this] {
        m_command->setFont(Theme::fixedFont());
        fitHeight();
    });
    connect(new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_R, this), &QShortcut::activated, this, &TourPanel::takeFocus);
}

void TourPanel::present(const Content &content)
{
    const Content before = std::exchange(m_content, content);
    if (before == content)
        return;
    const TourStep &step = content.step;
    const bool isEnd = content.index == content.count;
    m_position->setText(isEnd ? QString() : tr("Step %1 of %2").arg(content.index + 1).arg(content.count));
    m_position->setToolTip(plainToolTip(content.tourTitle));
    m_position->setHidden(isEnd);
    m_title->setText(isEnd ? tr("Finished: %1").arg(content.tourTitle) : step.title);
    const bool isBlankEnd = isEnd && step.text.isEmpty();
    m_text->present(
        {isBlankEnd ? tr("That was the last step. Press **Finish** to go back to the Learn page.") : step.text,
         content.values, content.pictures, content.offersCode});
    if (m_command->text() != step.command) {
        m_command->setText(step.command);
        m_command->setCursorPosition(0);
        m_command->setToolTip(plainToolTip(step.command));
    }
    m_command->setHidden(step.command.isEmpty());
    m_commandLabel->setText(content.needsRealSite ? tr("On a real site only:") : tr("In a terminal:"));
    m_commandLabel->setHidden(step.command.isEmpty());

    m_enter->setHidden((step.enter.isEmpty() && !content.hasCommands) || content.state.isMet());
    m_show->setHidden(step.control.isEmpty());
    m_hint->setVisible(!content.showsHint && !content.state.isMet() && !(step.until + step.hint).isEmpty());
    m_skip->setVisible(content.showsHint && !content.mayGoOn);
    m_leave->setHidden(isEnd);
    m_back->setEnabled(content.index > 0);
    m_next->setEnabled(content.mayGoOn);
    m_next->setHidden(isEnd);
    m_finish->setVisible(isEnd);
    presentState();

    if (before.index != content.index || before.tourTitle != content.tourTitle)
        announce(m_title->text() + u'\n' + m_text->toPlainText());
    else if (before.state.kind != content.state.kind || before.showsHint != content.showsHint)
        announce(m_aside->toPlainText());
}

void TourPanel::takeFocus()
{
    QPushButton *onward = m_finish->isHidden() ? m_next : m_finish;
    (onward->isEnabled() ? static_cast<QWidget *>(onward) : m_text)->setFocus();
}

void TourPanel::setBeside(bool isBeside)
{
    m_isBeside = isBeside;
    m_move->setIcon(themedIcon(isBeside ? u"dock-below"_s : u"dock-beside"_s));
    m_move->setAccessibleName(isBeside ? tr("Move this panel to the bottom") : tr("Move this panel to the side"));
    m_move->setToolTip(m_move->accessibleName());
    for (QBoxLayout *part : {m_top, m_texts})
        part->setDirection(isBeside ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_top->setSpacing(isBeside ? 4 : 8);
    m_top->setStretch(0, isBeside ? 0 : 1);
    presentState();
}

// With Control and Shift, which a terminal leaves to the window.
QPushButton *TourPanel::addButton(const QString &text, const QString &name, const char *role, Qt::Key key,
                                  void (TourPanel::*signal)())
{
    QPushButton *button = makeButton(text, name, role);
    const QKeySequence keys(Qt::CTRL | Qt::SHIFT | key);
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    connect(new QShortcut(keys, button), &QShortcut::activated, button, &QPushButton::click);
    connect(button, &QPushButton::clicked, this, signal);
    return button;
}

QLayout *TourPanel::makeBody()
{
    const auto prepare = [](LessonView *prose, const QString &name, const QString &spoken, int margin) {
        prose->setObjectName(name);
        prose->setAccessibleName(spoken);
        prose->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        prose->document()->setDocumentMargin(margin);
        setRole(prose, "prose");
    };
    prepare(m_text, "tourText", tr("What to do, and why"), 1);
    prepare(m_aside, "tourState", tr("How it is going"), 6);
    m_command->setObjectName("tourCommand");
    m_command->setAccessibleName(tr("The equivalent command"));
    m_command->setReadOnly(true);
    m_commandLabel->setBuddy(m_command);

    return makeColumn({stretched(m_texts), makeRow({m_commandLabel, m_command})}, 4);
}

// The cluster's words go in as a value, so that they are not read as Markdown.
void TourPanel::presentState()
{
    const StepState &state = m_content.state;
    const bool isTrouble = state.kind == StepState::Kind::Trouble;
    QHash<QString, QString> values = m_content.values;
    values.insert("state", state.isMet() ? tr("This is done. Press Next to continue.") : state.words.simplified());
    QStringList paragraphs;
    values.insert("remark", m_content.remark.simplified());
    if (!m_content.step.until.isEmpty() || isTrouble)
        paragraphs << (values["state"].isEmpty() ? tr("The lesson continues by itself once this is done.")
                                                 : u"{state}"_s);
    if (m_content.showsHint) {
        const QString usual = tr("*Show me* goes to the control. If it cannot be done here, *Skip* moves on.");
        paragraphs << tr("**Hint:** %1").arg(m_content.step.hint.isEmpty() ? usual : m_content.step.hint);
        // A hint that was asked for must not be below the fold.
        if (state.words.isEmpty() && paragraphs.size() > 1)
            paragraphs.removeFirst();
    }
    if (!m_content.remark.isEmpty())
        paragraphs.prepend("{remark}");
    m_aside->present({paragraphs.join("\n\n"_L1), values, m_content.pictures});
    m_aside->setHidden(paragraphs.isEmpty());
    setRole(m_aside, isTrouble ? "proseAlert" : "proseNotice");
    // With the hint open, the learner has read the step and needs room for the rest.
    m_texts->setStretchFactor(m_aside, m_content.showsHint ? 2 : 1);
    m_texts->setStretchFactor(m_text, m_isBeside && !m_content.showsHint ? 5 : 2);
    const std::unique_ptr<QTextDocument> words(m_aside->document()->clone());
    words->setTextWidth(std::max(minimumWidth(), width()) - 4 * gap);
    m_aside->setMaximumHeight(m_isBeside ? int(words->size().height()) + Theme::lines(2) : QWIDGETSIZE_MAX);
    fitHeight();
}

// It is the same for every step, so that the page above does not jump from one to the next.
void TourPanel::fitHeight()
{
    const bool saysBoth = m_content.showsHint && !m_content.state.words.isEmpty() && !m_content.step.command.isEmpty();
    setMinimumSize(m_isBeside ? Theme::characters(56) : 0, Theme::lines(saysBoth ? 9 : 7) + Theme::scaled(44));
}

void TourPanel::announce(const QString &text)
{
    if (!QAccessible::isActive() || text.isEmpty())
        return;
    QAccessibleAnnouncementEvent event(this, text);
    QAccessible::updateAccessibility(&event);
}

} // namespace cloister
