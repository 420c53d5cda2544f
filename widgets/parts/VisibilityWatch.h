#pragma once

#include <QObject>

class QWidget;

namespace cloister {

// Tells whether a widget can be seen. Its own events do not: a window that is on another desktop, or is minimised
// under Wayland, only stops being exposed.
class VisibilityWatch : public QObject
{
    Q_OBJECT

public:
    explicit VisibilityWatch(QWidget &widget);

    bool isSeen() const { return m_isSeen; }

signals:
    void changed(bool isSeen);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget &m_widget;
    bool m_isShown = false;
    bool m_isSeen = false;
};

} // namespace cloister
