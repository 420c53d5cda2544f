#pragma once

#include "cluster/feeds/Feed.h"
#include "widgets/parts/Controls.h"

#include <QStackedLayout>

namespace cloister {

// Shows its content, or in its place why there is none: loading, empty or failed.
class StateView : public QWidget
{
    Q_OBJECT

public:
    struct Message
    {
        QString icon;
        QString title;
        QString text;
        QString action;
    };

    explicit StateView(QWidget *content);

    void showContent();
    void showMessage(const Message &message);
    void showFailure(const Failure &failure, const QString &action = {});

    // `empty` is shown if the feed has answered and there is nothing in it.
    void follow(const Feed &feed, bool hasItems, const Message &empty);

signals:
    void actionClicked();

private:
    QStackedLayout *m_stack;
    IconView *m_icon;
    QLabel *m_title;
    QLabel *m_text;
    QPushButton *m_action;
};

} // namespace cloister
