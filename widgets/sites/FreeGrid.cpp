#include "widgets/sites/FreeGrid.h"

#include "widgets/overview/OverviewRows.h"
#include "widgets/parts/RowList.h"

namespace cloister {

namespace {
constexpr int tilesInARow = 4;
using ChooseSite = std::function<void(int key)>;
} // namespace

class FreeAtSiteRow : public PanelButton
{
public:
    explicit FreeAtSiteRow(const ChooseSite &choose)
        : PanelButton("freeAtSite", "quiet")
        , m_site(new ElidedLabel)
        , m_count(makeLabel())
    {
        auto *arrow = new IconView(12, themedIcon("right", &Colours::accent));
        QHBoxLayout *row = makeRow({stretched(m_site), m_count, arrow}, 4);
        setFace(row, {2, 2, 0, 2});
        connect(this, &QPushButton::clicked, this, [this, choose] { choose(m_key); });
    }

    void present(const FreeAtSite &free)
    {
        m_key = free.siteKey;
        m_site->setText(free.site);
        m_count->setText(countText(free));
        setRole(m_count, free.staleSince.isValid() ? "warning" : "muted");
        setAccessibleName(FreeGrid::tr("%1 at %2: %3").arg(free.count.label(), free.site, m_count->text()));
    }

private:
    int m_key = 0;
    ElidedLabel *m_site;
    QLabel *m_count;
};

class ModelTile : public FreeTile
{
public:
    explicit ModelTile(const ChooseSite &choose)
        : m_sites(makeColumn({}, 0), [choose] { return new FreeAtSiteRow(choose); })
    {
        auto *column = static_cast<QBoxLayout *>(layout());
        column->addLayout(m_sites.layout());
        column->addStretch(1);
        column->setSpacing(4);
        column->setContentsMargins(14, 6, 14, 8);
    }

    void presentModel(const FreeModel &model)
    {
        present(model.sum, true); // Its tooltip speaks of one site, so it is replaced
        setToolTip(plainToolTip(
            FreeGrid::tr("%1: what you could use now, on the sites that are answering.").arg(model.sum.label())));
        m_sites.show(model.sites, &FreeAtSiteRow::present);
    }

private:
    RowList<FreeAtSiteRow> m_sites;
};

FreeGrid::FreeGrid(bool isSimulated)
    : m_grid(new QGridLayout)
{
    m_grid->setSpacing(10);
    for (int column = 0; column < tilesInARow; ++column)
        m_grid->setColumnStretch(column, 1);
    setObjectName(isSimulated ? "freeSimulated" : "freeReal");
    const QString heading = isSimulated ? tr("Free accelerators, simulated") : tr("Free accelerators");
    setLayout(makeColumn({makeLabel(heading, "heading"), m_grid}, 6));
    hide();
}

void FreeGrid::present(const QList<FreeModel> &models)
{
    while (m_tiles.size() > models.size())
        delete m_tiles.takeLast();
    for (int index = 0; index < models.size(); ++index) {
        if (index == m_tiles.size()) {
            m_tiles << new ModelTile([this](int key) { emit siteChosen(key); });
            m_tiles.last()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            m_grid->addWidget(m_tiles.last(), index / tilesInARow, index % tilesInARow);
        }
        m_tiles[index]->presentModel(models[index]);
    }
    setHidden(models.isEmpty());
}

} // namespace cloister
