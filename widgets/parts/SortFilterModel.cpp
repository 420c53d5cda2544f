#include "widgets/parts/SortFilterModel.h"

#include "model/Glossary.h"
#include "widgets/parts/Controls.h"

#include <QFuture>
#include <QPromise>
#include <QThreadPool>

#include <utility>

namespace cloister {

void SortFilterModel::setWords(const QStringList &words)
{
    if (std::exchange(m_rules.words, words) != words)
        request();
}

void SortFilterModel::sort(int column, Qt::SortOrder order)
{
    if (column == m_rules.sortColumn && order == m_rules.order)
        return;
    m_rules.sortColumn = column;
    m_rules.order = order;
    request();
}

// Whether rows can be dragged is for the view to say.
Qt::ItemFlags SortFilterModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
}

QVariant SortFilterModel::titleData(const QString &title, int role)
{
    if (role == Qt::DisplayRole)
        return title;
    const bool isHelp = role == Qt::ToolTipRole || role == Qt::WhatsThisRole || role == Qt::AccessibleDescriptionRole;
    const std::optional<Term> term = isHelp ? termFor(title) : std::nullopt;
    if (!term)
        return {};
    return role == Qt::ToolTipRole ? plainToolTip(term->text()) : term->text();
}

void SortFilterModel::setContents(ContentsMaker make, qsizetype size)
{
    m_makeContents = std::move(make);
    m_size = size;
    request();
}

// One piece of work runs at a time, and all that is asked for meanwhile becomes the next.
void SortFilterModel::request()
{
    const bool isQuick = !m_mayUseThreads || m_size <= fewRows;
    m_isOutdated = m_isWorking && !isQuick;
    if (m_isOutdated)
        return;
    auto work = [before = m_order, make = std::exchange(m_makeContents, {}), rules = m_rules] {
        return before.next(make ? make() : before.contents(), rules);
    };
    const int ticket = ++m_ticket;
    m_isWorking = !isQuick;
    if (isQuick) {
        land(work());
        return;
    }

    QPromise<RowOrder> promise;
    promise.future().then(this, [this, ticket](QFuture<RowOrder> done) {
        if (ticket != m_ticket)
            return;
        m_isWorking = m_isOutdated;
        land(done.takeResult());
        if (ticket == m_ticket && m_isOutdated) {
            m_isWorking = false;
            request();
        }
    });
    QThreadPool::globalInstance()->start([promise = std::move(promise), work = std::move(work)]() mutable {
        promise.start();
        promise.addResult(work());
        promise.finish();
    });
}

void SortFilterModel::land(RowOrder next)
{
    if (next.shownKeys() != shownKeys()) {
        rearrange(next);
    } else {
        std::swap(m_order, next);
        if (m_rowCount > 0)
            emit dataChanged(index(0, 0), index(m_rowCount - 1, columnCount() - 1));
    }
    // Freeing 100,000 rows takes several frames.
    if (m_mayUseThreads && next.contents() && next.contents()->rowCount() > fewRows)
        QThreadPool::globalInstance()->start([old = std::move(next)] {});
    emit arranged();
}

// Rows come and go only at the end and one change of layout does the rest, so the cost is the same however many moved.
void SortFilterModel::rearrange(RowOrder &next)
{
    emit aboutToMoveRows();
    const int count = int(next.shownKeys().size());
    if (count > m_rowCount) {
        beginInsertRows({}, m_rowCount, count - 1);
        m_rowCount = count;
        endInsertRows();
    }

    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex &old : before) {
        const bool hasKey = old.row() < shownKeys().size();
        after << (hasKey ? index(next.shownRow(shownKeys()[old.row()]), old.column()) : QModelIndex());
    }
    std::swap(m_order, next);
    changePersistentIndexList(before, after);
    emit layoutChanged({}, VerticalSortHint);

    if (count < m_rowCount) {
        beginRemoveRows({}, count, m_rowCount - 1);
        m_rowCount = count;
        endRemoveRows();
    }
    emit rowsWereMoved();
}

} // namespace cloister
