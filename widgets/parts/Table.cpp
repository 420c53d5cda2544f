#include "widgets/parts/Table.h"

#include "base/Csv.h"
#include "base/Text.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/TableHeader.h"
#include "widgets/parts/TableLayouts.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <utility>

namespace cloister {

namespace {

void addButton(QMenu &menu, QPushButton &button)
{
    if (!button.isVisible() || !button.isEnabled())
        return;
    if (QMenu *own = button.menu()) {
        emit own->aboutToShow();
        menu.addMenu(button.text())->addActions(own->actions());
    } else {
        menu.addAction(button.text(), &button, &QPushButton::click);
    }
}

} // namespace

Table::Table(SortFilterModel *rows, const QString &name)
    : m_rows(rows)
    , m_header(new TableHeader(this))
{
    setHorizontalHeader(m_header);
    setItemDelegate(new GaugeDelegate(this));
    QTableView::setModel(rows);
    setWhatsThis(m_header->meanings());
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    followZoom(this, [this] {
        setIconSize({Theme::scaled(16), Theme::scaled(16)});
        fitToZoom();
    });
    m_header->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    addAction(tr("Export CSV…"), this, [this] { exportCsv(nullptr); });
    addAction(tr("Reset the columns"), this, &Table::resetColumns);
    connect(m_header, &TableHeader::rearrangedByUser, this, &Table::rememberColumns);
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex &index) { emit keyActivated(index.data(KeyRole).toString()); });

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Table::selectedKeysChanged);
    connect(rows, &SortFilterModel::arranged, this, &Table::fitColumns, Qt::QueuedConnection);
    connect(rows, &SortFilterModel::aboutToMoveRows, this, &Table::liftSelection);
    connect(rows, &SortFilterModel::rowsWereMoved, this, &Table::restoreSelection);
    connect(rows, &SortFilterModel::arranged, this, [this] {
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

void Table::setRowPadding(int pixels)
{
    m_rowPadding = pixels;
    fitToZoom();
}

int Table::heightForRows(int count) const
{
    return m_header->sizeHint().height() + count * verticalHeader()->defaultSectionSize() + Theme::lines(1);
}

QLineEdit *Table::makeFilterBox(const QString &placeholder)
{
    auto *box = new QLineEdit;
    box->setObjectName("filter");
    box->setPlaceholderText(placeholder);
    box->setAccessibleName(placeholder);
    box->setClearButtonEnabled(true);
    followZoom(box, [box] { box->setMinimumWidth(Theme::characters(36)); });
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

void Table::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const bool hasRows = selectionModel()->hasSelection();
    for (QWidget *widget : hasRows ? m_offered : QList<QWidget *>()) {
        auto *button = qobject_cast<QPushButton *>(widget);
        for (QPushButton *each : button ? QList{button} : widget->findChildren<QPushButton *>())
            addButton(*menu, *each);
    }
    emit menuOpening(menu);
    menu->addSeparator();
    if (hasRows)
        menu->addAction(tr("Copy as text"), this, [this] { Table::copy(); });
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void Table::showEvent(QShowEvent *event)
{
    QTableView::showEvent(event);
    if (m_usualLayout)
        return;
    m_usualLayout = arrangement();
    if (const TableLayouts *memory = TableLayouts::around(*this); memory && m_keepsLayout)
        m_header->arrange(memory->recall(*m_usualLayout));
}

void Table::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit keyActivated(currentIndex().data(KeyRole).toString());
    else if (event->matches(QKeySequence::Copy))
        copy();
    else
        QTableView::keyPressEvent(event);
}

void Table::copy()
{
    QModelIndexList rows = selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QList<QStringList> lines;
    for (const QModelIndex &row : std::as_const(rows)) {
        QStringList cells;
        for (int place = 0; place < m_rows->columnCount(); ++place)
            cells << row.siblingAtColumn(m_header->logicalIndex(place)).data().toString();
        lines << cells;
    }
    if (!lines.isEmpty())
        QApplication::clipboard()->setText(toTabSeparated(lines));
}

// Columns only grow, so that they do not jump about from one refresh to the next.
void Table::fitColumns()
{
    ensurePolished();
    for (int place = 0; place + 1 < m_rows->columnCount(); ++place) {
        const int column = m_header->logicalIndex(place);
        if (isColumnHidden(column) || m_header->isSizedByUser(column))
            continue;
        const int wanted =
            std::min(Theme::characters(34), std::max(sizeHintForColumn(column), m_header->sectionSizeHint(column)));
        if (wanted > columnWidth(column) || columnWidth(column) == m_header->defaultSectionSize())
            setColumnWidth(column, wanted);
    }
}

void Table::fitToZoom()
{
    verticalHeader()->setMinimumSectionSize(Theme::lines(1));
    verticalHeader()->setDefaultSectionSize(Theme::lines(1) + Theme::scaled(m_rowPadding));
    const double growth = Theme::instance().zoom() / std::exchange(m_zoom, Theme::instance().zoom());
    if (qFuzzyCompare(growth, 1))
        return;
    for (int place = 0; place + 1 < m_header->count(); ++place) {
        if (const int column = m_header->logicalIndex(place); !isColumnHidden(column))
            setColumnWidth(column, qRound(columnWidth(column) * growth));
    }
    QMetaObject::invokeMethod(this, &Table::fitColumns, Qt::QueuedConnection);
}

TableLayout Table::arrangement() const
{
    TableLayout layout = m_header->arrangement();
    layout.name = accessibleName();
    return layout;
}

void Table::rememberColumns() const
{
    if (TableLayouts *memory = TableLayouts::around(*this); memory && m_keepsLayout)
        memory->remember(arrangement());
}

void Table::resetColumns()
{
    m_header->arrange(m_usualLayout.value_or(arrangement()));
    for (int column = 0; column < m_header->count(); ++column)
        setColumnWidth(column, m_header->defaultSectionSize());
    fitColumns();
    rememberColumns();
}

} // namespace cloister
