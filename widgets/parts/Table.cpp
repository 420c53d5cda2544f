#include "widgets/parts/Table.h"

#include "model/Csv.h"
#include "model/Text.h"
#include "widgets/parts/FileDialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLineEdit>
#include <utility>

namespace cloister {

Table::Table(ArrangedModel *rows, const QString &name)
    : m_rows(rows)
{
    QTableView::setModel(rows);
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
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Export CSV…"), this, [this] { exportCsv(nullptr); });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex &index) { emit keyActivated(index.data(KeyRole).toString()); });

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Table::selectedKeysChanged);
    connect(rows, &QAbstractItemModel::rowsInserted, this, &Table::fitColumns, Qt::QueuedConnection);
    connect(rows, &ArrangedModel::aboutToMoveRows, this, &Table::liftSelection);
    connect(rows, &ArrangedModel::rowsWereMoved, this, &Table::restoreSelection);
    connect(rows, &ArrangedModel::arranged, this, [this] {
        if (const auto key = std::exchange(m_awaitedKey, std::nullopt))
            selectKey(*key);
    });
}

// Left to Qt, each selected row would cost a persistent index, and "all rows" would come to include new ones.
void Table::liftSelection()
{
    m_liftedKeys = selectedKeys();
    const QSignalBlocker blocker(selectionModel());
    selectionModel()->clearSelection();
}

void Table::restoreSelection()
{
    const QStringList keys = std::exchange(m_liftedKeys, {});
    QList<int> rows;
    for (const QString &key : keys) {
        if (const int row = m_rows->shownRow(key); row >= 0)
            rows << row;
    }
    std::ranges::sort(rows);
    QItemSelection selection;
    for (qsizetype first = 0, last = 0; first < rows.size(); first = ++last) {
        while (rows.value(last + 1, -1) == rows[last] + 1)
            ++last;
        selection.select(m_rows->index(rows[first], 0), m_rows->index(rows[last], m_rows->columnCount() - 1));
    }
    QSignalBlocker blocker(selectionModel());
    selectionModel()->select(selection, QItemSelectionModel::Select);
    blocker.unblock();
    if (rows.size() < keys.size())
        emit selectedKeysChanged();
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
    connect(box, &QLineEdit::textChanged, this, [this](const QString &text) { m_rows->setWords(splitWords(text)); });
    return box;
}

QStringList Table::selectedKeys() const
{
    QStringList keys;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        if (range.left() == 0)
            keys << m_rows->shownKeys().mid(range.top(), range.height());
    }
    return keys;
}

void Table::selectKey(const QString &key)
{
    const int row = m_rows->shownRow(key);
    m_awaitedKey = row < 0 && m_rows->isBusy() ? std::optional(key) : std::nullopt;
    if (row >= 0)
        selectionModel()->setCurrentIndex(m_rows->index(row, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

QByteArray Table::csv() const
{
    QList<QStringList> rows(m_rows->rowCount() + 1);
    for (int column = 0; column < m_rows->columnCount(); ++column) {
        rows.first() << m_rows->headerData(column, Qt::Horizontal, ExportRole).toString();
        for (int row = 0; row < m_rows->rowCount(); ++row) {
            const QString text = m_rows->index(row, column).data(ExportRole).toString();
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
        for (int column = 0; column < m_rows->columnCount(); ++column)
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
    for (int column = 0; column + 1 < m_rows->columnCount(); ++column) {
        const int wanted =
            std::min(widest, std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)));
        if (!isColumnHidden(column)
            && (wanted > columnWidth(column) || columnWidth(column) == horizontalHeader()->defaultSectionSize()))
            setColumnWidth(column, wanted);
    }
}

} // namespace cloister
