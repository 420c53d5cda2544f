#include "widgets/parts/TableHeader.h"

#include "widgets/parts/GlossaryLabel.h"
#include "widgets/theme/Theme.h"

#include <QPainter>
#include <QScopedValueRollback>

namespace cloister {

TableHeader::TableHeader(QWidget *table)
    : QHeaderView(Qt::Horizontal, table)
{
    setSectionsClickable(true);
    setSectionsMovable(true);
    setStretchLastSection(true);
    setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setResizeContentsPrecision(30);
    connect(this, &QHeaderView::sectionResized, this, [this](int column) {
        // The last one only takes up what a drag leaves.
        const bool isStretched = stretchLastSection() && visualIndex(column) == count() - 1;
        if (m_isInMouseMove && !isStretched)
            m_sizedByUser << column;
    });
}

QString TableHeader::meanings() const
{
    QStringList texts;
    for (int column = 0; column < count(); ++column)
        texts << model()->headerData(column, Qt::Horizontal, Qt::WhatsThisRole).toString();
    texts.removeAll(QString());
    texts.removeDuplicates();
    return texts.join(QLatin1StringView("\n\n"));
}

TableLayout TableHeader::arrangement() const
{
    TableLayout layout{.sortedBy = titleOf(sortIndicatorSection()),
                       .isDescending = sortIndicatorOrder() == Qt::DescendingOrder};
    for (int place = 0; place < count(); ++place) {
        const int column = logicalIndex(place);
        const int width = qRound(sectionSize(column) / Theme::instance().zoom());
        layout.columns << TableLayout::Column{titleOf(column),
                                              isSizedByUser(column) && width > 0 ? std::optional(width) : std::nullopt};
    }
    return layout;
}

void TableHeader::arrange(const TableLayout &layout)
{
    constexpr int widest = 2000;
    m_sizedByUser.clear();
    for (int place = 0; place < layout.columns.size(); ++place) {
        const auto &[title, width] = layout.columns[place];
        const int column = columnOf(title);
        moveSection(visualIndex(column), place);
        if (width) {
            m_sizedByUser << column;
            resizeSection(column, std::max(minimumSectionSize(), Theme::scaled(std::min(*width, widest))));
        }
    }
    setSortIndicator(columnOf(layout.sortedBy), layout.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void TableHeader::paintSection(QPainter *painter, const QRect &rect, int column) const
{
    painter->save();
    QHeaderView::paintSection(painter, rect, column);
    painter->restore();
    if (!model()->headerData(column, Qt::Horizontal, Qt::WhatsThisRole).isValid())
        return;
    QStyleOptionHeader option;
    initStyleOption(&option);
    option.rect = rect;
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter->save();
    painter->setFont(bold);
    underlineTerm(*painter, style()->subElementRect(QStyle::SE_HeaderLabel, &option, this), defaultAlignment(),
                  titleOf(column).replace(u' ', QChar::Nbsp));
    painter->restore();
}

void TableHeader::mousePressEvent(QMouseEvent *event)
{
    m_atPress = arrangement();
    QHeaderView::mousePressEvent(event);
}

void TableHeader::mouseMoveEvent(QMouseEvent *event)
{
    const QScopedValueRollback moving(m_isInMouseMove, true);
    QHeaderView::mouseMoveEvent(event);
}

void TableHeader::mouseReleaseEvent(QMouseEvent *event)
{
    QHeaderView::mouseReleaseEvent(event);
    if (std::exchange(m_atPress, arrangement()) != arrangement())
        emit rearrangedByUser();
}

QString TableHeader::titleOf(int column) const
{
    return model()->headerData(column, Qt::Horizontal).toString();
}

int TableHeader::columnOf(const QString &title) const
{
    for (int column = 0; column < count(); ++column) {
        if (titleOf(column) == title)
            return column;
    }
    return -1;
}

} // namespace cloister
