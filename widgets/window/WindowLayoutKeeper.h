#pragma once

#include "model/WindowLayout.h"

#include <QTimer>

namespace cloister {

// Gives a window the size, place, appearance and tables that the user last chose, and saves each change of them.
class WindowLayoutKeeper : public QObject
{
    Q_OBJECT

public:
    // A window whose size was given on the command line neither takes the saved one nor replaces it.
    enum class Geometry { Remembered, Given };

    // Before the window is shown. The window must outlive it.
    WindowLayoutKeeper(QWidget &window, Geometry geometry);
    ~WindowLayoutKeeper() override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    using Change = std::function<void(WindowLayout &)>;

    void saveSoon(const Change &change);
    void save();
    void followTheme();

    QWidget &m_window;
    Qt::ColorScheme m_appearance = Qt::ColorScheme::Unknown;
    QList<Change> m_unsaved;
    std::optional<QByteArray> m_unsavedGeometry;
    QTimer m_nextSave;
};

} // namespace cloister
