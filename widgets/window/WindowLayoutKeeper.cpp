#include "widgets/window/WindowLayoutKeeper.h"

#include "store/WindowFile.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/TableLayouts.h"
#include "widgets/theme/Theme.h"

#include <QEvent>
#include <QMessageBox>

namespace cloister {

WindowLayoutKeeper::WindowLayoutKeeper(QWidget &window, Geometry geometry)
    : m_window(window)
{
    const Result<WindowLayout> saved = store::loadWindowLayout();
    if (!saved) {
        const QString text =
            saved.error().text() + u'\n' + tr("Until it is fixed or deleted, the window's layout is not remembered.");
        QTimer::singleShot(0, &window, [&window, text] { makeMessageBox(&window, text)->open(); });
    }
    const WindowLayout layout = saved.value_or(WindowLayout());

    if (geometry == Geometry::Remembered) {
        // This brings it back from a screen that has gone.
        window.restoreGeometry(layout.geometry);
        window.installEventFilter(this);
    }

    // CLOISTER_THEME comes first.
    Theme &theme = Theme::instance();
    if (theme.choice() == Qt::ColorScheme::Unknown && layout.appearance != Qt::ColorScheme::Unknown)
        theme.choose(layout.appearance);
    m_appearance = theme.choice();
    connect(&theme, &Theme::changed, this, &WindowLayoutKeeper::followTheme);

    connect(
        new TableLayouts(layout.tables, &window), &TableLayouts::remembered, this,
        [this](const TableLayout &table) { saveSoon([table](WindowLayout &changed) { changed.setTable(table); }); });

    m_nextSave.setSingleShot(true);
    m_nextSave.setInterval(std::chrono::seconds(2));
    m_nextSave.callOnTimeout(this, &WindowLayoutKeeper::save);
}

WindowLayoutKeeper::~WindowLayoutKeeper()
{
    save();
}

bool WindowLayoutKeeper::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const bool mayHaveMoved =
        event->type() == QEvent::Move || event->type() == QEvent::Resize || event->type() == QEvent::Close;
    if (mayHaveMoved && m_window.isVisible()) {
        m_unsavedGeometry = m_window.saveGeometry();
        m_nextSave.start();
    }
    return false;
}

void WindowLayoutKeeper::saveSoon(const Change &change)
{
    m_unsaved << change;
    m_nextSave.start();
}

// A layout that cannot be saved, as in a full home folder, is not worth interrupting the user for.
void WindowLayoutKeeper::save()
{
    if (m_unsaved.isEmpty() && !m_unsavedGeometry)
        return;
    store::updateWindowLayout([this](WindowLayout &layout) {
        layout.geometry = m_unsavedGeometry.value_or(layout.geometry);
        for (const Change &change : std::as_const(m_unsaved))
            change(layout);
    });
    m_unsaved.clear();
    m_unsavedGeometry.reset();
}

void WindowLayoutKeeper::followTheme()
{
    const Qt::ColorScheme choice = Theme::instance().choice();
    if (std::exchange(m_appearance, choice) != choice)
        saveSoon([choice](WindowLayout &layout) { layout.appearance = choice; });
}

} // namespace cloister
