#include "widgets/nodes/NodeMapView.h"

#include "base/Text.h"
#include "widgets/nodes/NodeMap.h"
#include "widgets/parts/Controls.h"

#include <QComboBox>

namespace cloister {

NodeMapView::NodeMapView(NodeMap *map, bool hasScheduler)
{
    auto *grouping = new QComboBox;
    grouping->setObjectName("nodeGrouping");
    grouping->setAccessibleName(tr("Group the nodes"));
    grouping->addItems({tr("By partition"), tr("By model"), tr("By state")}); // As in NodeGroups::By
    connect(grouping, &QComboBox::currentIndexChanged, map,
            [map](int index) { map->setGrouping(NodeGroups::By(index)); });

    const auto makeZoomButton = [map](const QString &icon, const QString &name, const QString &words, int steps) {
        QPushButton *button = makeIconButton(icon, words, name, "quiet");
        button->setToolTip(u"%1 (%2)"_s.arg(words, steps > 0 ? u"+"_s : u"−"_s));
        connect(button, &QPushButton::clicked, map, [map, steps] { map->zoomBy(steps); });
        return button;
    };
    QPushButton *out = makeZoomButton("zoom-out", "zoomOut", tr("Zoom out"), -1);
    QPushButton *in = makeZoomButton("zoom-in", "zoomIn", tr("Zoom in"), 1);
    const auto enableZooming = [map, in, out] {
        out->setEnabled(map->zoom() != TileZoom::Dots);
        in->setEnabled(map->zoom() != TileZoom::Names);
    };
    connect(map, &NodeMap::zoomChanged, this, enableZooming);
    enableZooming();

    m_legend = makeNodeLegend(hasScheduler);
    m_legend->setMinimumWidth(1); // It must not widen the page
    m_controls = makeRow({nullptr, grouping, out, in}, 4);
    m_foot = makeRow({m_legend, m_controls}, 4);
    setLayout(makeColumn({makeCard(makeColumn({makeScrolling(makeColumn({stretched(map)})), m_foot}))}));
    m_foot->setAlignment(m_legend, Qt::AlignLeft);
    grouping->setHidden(!hasScheduler);
}

// The legend gets a line of its own before it is squeezed.
void NodeMapView::resizeEvent(QResizeEvent * /*event*/)
{
    const bool fits = m_legend->sizeHint().width() + m_controls->sizeHint().width() + 4 * gap <= width();
    m_foot->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

} // namespace cloister
