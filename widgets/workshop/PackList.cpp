#include "widgets/workshop/PackList.h"

#include "cluster/workshop/Packs.h"
#include "model/Workshop.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

namespace cloister {

PackList::PackList(const Sites &sites)
    : m_sites(sites)
{
    setLayout(makeColumn({}));
    hide();
}

void PackList::reload()
{
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        // Later, as this may follow a click on it.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const KeptPack &pack : keptPacks(m_sites))
        layout()->addWidget(makeEntry(pack));
    setHidden(layout()->count() == 0);
}

QWidget *PackList::makeEntry(const KeptPack &pack)
{
    const std::shared_ptr<const Workshop> workshop = pack.site.workshop;
    auto *picture = new IconView(22, themedIcon("learn", &Colours::accent));
    auto *title = new ElidedLabel("heading", workshop->title);
    auto *place = new ElidedLabel("muted", tr("A workshop on %1").arg(pack.site.name));

    QPushButton *join = makeButton(tr("Join"), "joinWorkshop", "primary");
    join->setAccessibleName(tr("Join %1").arg(workshop->title));
    connect(join, &QPushButton::clicked, this, [this, name = pack.name] { emit chosen(name); });
    QPushButton *forget = makeButton(tr("Forget…"), "forgetWorkshop", "link");
    forget->setAccessibleName(tr("Forget %1").arg(workshop->title));
    connect(forget, &QPushButton::clicked, this, [this, workshop, name = pack.name] {
        confirm(this, tr("Forget the workshop “%1”?").arg(workshop->title),
                tr("To join it again you will need its file. Nothing changes on the cluster."), tr("Forget it"),
                tr("Keep it"), [this, name] { emit forgotten(forgetPack(name)); });
    });

    return makeCard(makeRow({picture, stretched(makeColumn({title, place}, 0)), forget, join}, gap));
}

} // namespace cloister
