#include "widgets/parts/Notice.h"

namespace cloister {

Notice::Notice()
    : m_icon(new IconView(18))
    , m_text(makeParagraph())
    , m_action(makeButton({}, "noticeAction"))
{
    QHBoxLayout *row = makeRow({m_icon, stretched(m_text), m_action}, 10);
    row->setContentsMargins(gap, 8, gap, 8);
    setLayout(row);
    hide();
    connect(m_action, &QPushButton::clicked, this, [this] {
        // A copy, since it may replace this notice.
        if (const auto act = m_act)
            act();
        else
            emit actionClicked();
    });
}

void Notice::inform(const QString &text, const QString &action)
{
    setRole(this, "notice");
    m_icon->setIcon(themedIcon("info", &Colours::accent));
    say(text, action);
}

void Notice::offer(const QString &text, const QString &action, const std::function<void()> &act)
{
    inform(text, action);
    m_act = act;
}

void Notice::warn(const QString &text, const QString &action)
{
    setRole(this, "alert");
    m_icon->setIcon(themedIcon("warning", &Colours::warning));
    say(text, action);
}

void Notice::showError(const QString &text)
{
    setRole(this, "failure");
    m_icon->setIcon(themedIcon("failed", &Colours::danger));
    say(text, {});
}

void Notice::say(const QString &text, const QString &action)
{
    m_act = nullptr;
    m_text->setText(text);
    m_action->setText(action);
    m_action->setHidden(action.isEmpty());
    setHidden(text.isEmpty());
}

void Notice::showFailure(const std::optional<Failure> &failure)
{
    showError(failure ? failure->text() : QString());
}

void Notice::report(const Result<void> &result, const QString &success)
{
    if (result)
        inform(success);
    else
        showFailure(result.error());
}

} // namespace cloister
