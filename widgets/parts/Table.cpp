#include "widgets/parts/Table.h"

#include "model/Csv.h"
#include "model/Text.h"
#include "widgets/parts/FileDialogs.h"
#include "widgets/parts/KeyedModel.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLineEdit>
#include <QMetaType>

namespace cloister {

class Table::Proxy : public QSortFilterProxyModel
{
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    void setWords(const QStringList &words)
    {
        m_words = words;
        invalidate();
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex & /*parent*/) const override
    {
        return std::ranges::all_of(m_words, [&](const QString &word) {
            for (int column = 0; column < sourceModel()->columnCount(); ++column) {
                if (sourceModel()->index(row, column).data().toString().contains(word, Qt::CaseInsensitive))
                    return true;
            }
            return false;
        });
    }

    bool lessThan(const QModelIndex &left, const QModelIndex &right) const override
    {
        const QVariant first = left.data(SortRole);
        const QVariant second = right.data(SortRole);
        return first.typeId() == QMetaType::QString ? naturalLess(first.toString(), second.toString())
                                                    : first.toLongLong() < second.toLongLong();
    }

private:
    QStringList m_words;
};

Table::Table(QAbstractItemModel *source, const QString &name)
    : m_proxy(new Proxy(this))
{
    m_proxy->setSourceModel(source);
    QTableView::setModel(m_proxy);
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 14);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setResizeContentsPrecision(100);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Export CSV…"), this, [this] { exportCsv(nullptr); });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex &index) { emit keyActivated(index.data(KeyRole).toString()); });

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Table::selectedKeysChanged);
    connect(source, &QAbstractItemModel::rowsInserted, this, &Table::fitColumns, Qt::QueuedConnection);
}

// With single selection Qt would select a neighbour, which the user's next click would then act on.
void Table::rowsAboutToBeRemoved(const QModelIndex &parent, int first, int last)
{
    const SelectionMode mode = selectionMode();
    setSelectionMode(ExtendedSelection);
    QTableView::rowsAboutToBeRemoved(parent, first, last);
    setSelectionMode(mode);
}

QLineEdit *Table::makeFilterBox(const QString &placeholder)
{
    auto *box = new QLineEdit;
    box->setObjectName("filter");
    box->setPlaceholderText(placeholder);
    box->setAccessibleName(placeholder);
    box->setClearButtonEnabled(true);
    box->setMinimumWidth(fontMetrics().averageCharWidth() * 42);
    box->addAction(tr("Find"), QKeySequence::Find, box, qOverload<>(&QWidget::setFocus));
    connect(box, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_proxy->setWords(splitWords(text));
        emit filtered();
        emit selectedKeysChanged();
    });
    return box;
}

QStringList Table::selectedKeys() const
{
    QStringList keys;
    for (const QModelIndex &row : selectionModel()->selectedRows())
        keys << row.data(KeyRole).toString();
    return keys;
}

QStringList Table::shownKeys() const
{
    QStringList keys;
    for (int row = 0; row < m_proxy->rowCount(); ++row)
        keys << m_proxy->index(row, 0).data(KeyRole).toString();
    return keys;
}

void Table::selectKey(const QString &key)
{
    if (const qsizetype row = shownKeys().indexOf(key); row >= 0)
        selectionModel()->setCurrentIndex(m_proxy->index(int(row), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

QByteArray Table::csv() const
{
    QList<QStringList> rows(m_proxy->rowCount() + 1);
    for (int column = 0; column < m_proxy->columnCount(); ++column) {
        rows.first() << m_proxy->headerData(column, Qt::Horizontal, ExportRole).toString();
        for (int row = 0; row < m_proxy->rowCount(); ++row) {
            const QString text = m_proxy->index(row, column).data(ExportRole).toString();
            rows[row + 1] << (text == unknownMark ? QString() : text);
        }
    }
    return toCsv(rows);
}

void Table::exportCsv(Notice *notice)
{
    saveAs(this, accessibleName().toLower().replace(u' ', u'-') + ".csv"_L1, csv(), notice);
}

void Table::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        emit keyActivated(currentIndex().data(KeyRole).toString());
        return;
    }
    if (!event->matches(QKeySequence::Copy)) {
        QTableView::keyPressEvent(event);
        return;
    }
    QStringList lines;
    for (const QModelIndex &row : selectionModel()->selectedRows()) {
        QStringList cells;
        for (int column = 0; column < m_proxy->columnCount(); ++column)
            cells << row.siblingAtColumn(column).data().toString();
        lines << cells.join(u'\t');
    }
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

// Columns only grow, so that they do not jump about from one refresh to the next.
void Table::fitColumns()
{
    ensurePolished();
    const int widest = fontMetrics().averageCharWidth() * 34;
    for (int column = 0; column + 1 < m_proxy->columnCount(); ++column) {
        const int wanted =
            std::min(widest, std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)));
        if (!isColumnHidden(column)
            && (wanted > columnWidth(column) || columnWidth(column) == horizontalHeader()->defaultSectionSize()))
            setColumnWidth(column, wanted);
    }
}

} // namespace cloister
