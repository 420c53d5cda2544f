#include "widgets/files/PlaceList.h"

#include "base/Text.h"
#include "cluster/files/FilePlaces.h"
#include "store/FileShortcuts.h"
#include "widgets/parts/Controls.h"

#include <QContextMenuEvent>

namespace cloister {

PlaceList::PlaceList(SiteSession &session, StorageWatch &storage)
    : m_session(session)
    , m_storage(storage)
{
    const auto stored = store::FileShortcuts::load(session.storageKey());
    session.reportStored(
        stored.map([this](const store::FileShortcuts &shortcuts) { m_bookmarks = shortcuts.bookmarks; }));
    setObjectName("places");
    setAccessibleName(tr("Places"));
    setRole(this, "navigation");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTextElideMode(Qt::ElideMiddle);
    ensurePolished();
    setWidthInCharacters(this, 30);
    followZoom(this, [this] { setIconSize({Theme::scaled(16), Theme::scaled(16)}); });
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        connect(this, signal, this, [this](const QModelIndex &index) { emit chosen(m_shown.value(index.row())); });
}

void PlaceList::present(const PathText &current)
{
    m_shown.clear();
    for (const FilePlace &place : filePlaces(m_session.identity().home, m_storage.areas(), m_bookmarks)) {
        QListWidgetItem *row = m_shown.size() < count() ? item(int(m_shown.size())) : new QListWidgetItem(this);
        row->setText(place.label);
        row->setIcon(themedIcon(place.icon));
        row->setToolTip(plainToolTip(place.path));
        row->setSelected(place.path == current);
        m_shown << place.path;
    }
    while (count() > m_shown.size())
        delete item(count() - 1);
    m_current = current;
}

void PlaceList::setBookmarked(const PathText &folder, bool isBookmarked)
{
    m_session.reportStored(store::FileShortcuts::update(m_session.storageKey(), [&](store::FileShortcuts &stored) {
        stored.bookmarks.removeAll(folder);
        if (isBookmarked)
            stored.bookmarks << folder;
        m_bookmarks = stored.bookmarks;
    }));
    present(m_current);
    emit bookmarksChanged();
}

PathText PlaceList::placeAt(QPoint point) const
{
    return m_shown.value(indexAt(point).row());
}

void PlaceList::contextMenuEvent(QContextMenuEvent *event)
{
    const PathText folder = m_shown.value(currentRow());
    if (!isBookmarked(folder))
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Remove the bookmark"), this, [this, folder] { setBookmarked(folder, false); });
    menu->popup(event->globalPos());
}

} // namespace cloister
