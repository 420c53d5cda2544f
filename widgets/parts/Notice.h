#pragma once

#include "base/Result.h"
#include "widgets/parts/Controls.h"

namespace cloister {

// A line across a page that says what happened. It takes no room while it has nothing to say.
class Notice : public QFrame
{
    Q_OBJECT

public:
    Notice();

    void inform(const QString &text, const QString &action = {});
    // Its button calls `act`, and does not emit actionClicked().
    void offer(const QString &text, const QString &action, const std::function<void()> &act);
    void warn(const QString &text, const QString &action = {});
    void showError(const QString &text);
    void showFailure(const std::optional<Failure> &failure);

    // Says why it failed, or else `success`.
    void report(const Result<void> &result, const QString &success);
    QString text() const { return isHidden() ? QString() : m_text->text(); }

signals:
    void actionClicked();

private:
    void say(const QString &text, const QString &action);

    IconView *m_icon;
    QLabel *m_text;
    QPushButton *m_action;
    std::function<void()> m_act;
};

} // namespace cloister
