#include "widgets/workshop/PackShelf.h"

#include "cluster/workshop/Packs.h"
#include "model/Text.h"
#include "model/Workshop.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

namespace cloister {

PackShelf::PackShelf(const Sites &sites)
    : m_sites(sites)
{
    setLayout(makeColumn({}));
    hide();
}

void PackShelf::reload()
{
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        // Later, as this may follow a click on it.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Site &site : keptPacks(m_sites))
        layout()->addWidget(makeEntry(site));
    setHidden(layout()->count() == 0);
}

QWidget *PackShelf::makeEntry(const Site &site)
{
    const std::shared_ptr<const Workshop> workshop = site.workshop;
    auto *picture = new IconView(22);
    picture->setIcon(themedIcon("learn", &Colours::accent));
    auto *title = new ElidedLabel("heading");
    title->setText(workshop->title);
    auto *place = new ElidedLabel("muted");
    place->setText(tr("A workshop on %1").arg(site.name));

    QPushButton *join = makeButton(tr("Join"), "joinWorkshop", "primary");
    join->setAccessibleName(tr("Join %1").arg(workshop->title));
    connect(join, &QPushButton::clicked, this, [this, workshop] { emit chosen(keptName(*workshop)); });
    QPushButton *forget = makeButton(tr("Forget…"), "forgetWorkshop", "link");
    forget->setAccessibleName(tr("Forget %1").arg(workshop->title));
    connect(forget, &QPushButton::clicked, this, [this, workshop] {
        confirm(this, tr("Forget the workshop “%1”?").arg(workshop->title),
                tr("To join it again you will need its file. Nothing changes on the cluster."), tr("Forget it"),
                tr("Keep it"), [this, workshop] { emit forgotten(forgetPack(*workshop)); });
    });

    QHBoxLayout *row = makeRow({picture, makeColumn({title, place}, 0), forget, join}, gap);
    row->setStretch(1, 1);
    return makeCard(row);
}

} // namespace cloister
