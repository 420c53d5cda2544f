#pragma once

#include <QTimer>

namespace cloister {

// Presentation mode: while it is on, the theme's zoom is as large as the window has room for.
class PresentationMode : public QObject
{
    Q_OBJECT

public:
    explicit PresentationMode(QWidget &window);

    void setOn(bool isOn);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    static double zoomFor(QSize window);

    void apply() const;

    QWidget &m_window;
    bool m_isOn = false;
    QTimer m_afterResizing;
};

} // namespace cloister
