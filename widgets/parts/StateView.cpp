#include "widgets/parts/StateView.h"

namespace cloister {

StateView::StateView(QWidget *content)
    : m_stack(new QStackedLayout(this))
    , m_icon(new IconView(32))
    , m_title(makeParagraph({}, "heading"))
    , m_text(makeParagraph({}, "muted"))
    , m_action(makeButton({}, "stateAction"))
{
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    QWidget *placeholder = makePanel(makeColumn(
        {nullptr, makeRow({nullptr, m_icon, nullptr}), m_title, m_text, makeRow({nullptr, m_action, nullptr}), nullptr},
        6));
    m_stack->addWidget(content);
    m_stack->addWidget(placeholder);
    connect(m_action, &QPushButton::clicked, this, &StateView::actionClicked);
}

void StateView::showContent()
{
    if (m_stack->currentIndex() == 0 && m_action->isHidden())
        return;
    m_stack->setCurrentIndex(0);
    m_title->clear();
    m_text->clear();
    m_action->hide();
}

void StateView::showMessage(const Message &message)
{
    m_icon->setIcon(message.icon == u"warning" ? themedIcon("failed", &Colours::danger)
                                               : themedIcon(message.icon, &Colours::faint));
    m_title->setText(message.title);
    m_text->setText(message.text);
    m_action->setText(message.action);
    m_action->setHidden(message.action.isEmpty());
    m_stack->setCurrentIndex(1);
}

void StateView::showFailure(const Failure &failure, const QString &action)
{
    showMessage(
        {"warning", failure.message, Failure{.detail = failure.detail, .advice = failure.advice}.text(), action});
}

void StateView::follow(const Feed &feed, bool hasItems, const Message &empty)
{
    if (hasItems)
        showContent();
    else if (feed.hasData())
        showMessage(empty);
    else if (const auto failure = feed.failure())
        showFailure(*failure);
    else
        showMessage({.icon = "wait", .title = tr("Loading…")});
}

} // namespace cloister
