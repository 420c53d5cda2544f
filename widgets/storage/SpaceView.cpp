#include "widgets/storage/SpaceView.h"

#include "base/Text.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/Gauges.h"
#include "widgets/paths/PathPicker.h"

#include <QFileInfo>

namespace cloister {

// One thing's share of its folder. A click goes into it.
class SpaceView::SizeRow : public QPushButton
{
public:
    explicit SizeRow(SpaceView &view)
    {
        setRole(this, "quiet");
        setAutoDefault(true);
        followZoom(this, [this] {
            setMinimumHeight(Theme::lines(1) + gap);
            m_figure->setMinimumWidth(Theme::characters(17));
        });
        setWidthInCharacters(m_name, 30);
        m_figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        setLayout(makeRow({m_name, m_bar, m_figure, m_arrow}));
        layout()->setContentsMargins(6, 0, 6, 0);
        connect(this, &QPushButton::clicked, this, [this, &view] {
            if (!m_folder.isEmpty())
                view.open(m_folder);
        });
    }

    // `folder` is where a click leads, or empty if that is nowhere.
    void present(const QString &name, const QString &figure, double share, const QString &folder)
    {
        const bool canOpen = !folder.isEmpty();
        m_folder = folder;
        setObjectName(name);
        setAccessibleName(name + ", "_L1 + figure);
        setFocusPolicy(canOpen ? Qt::StrongFocus : Qt::NoFocus);
        m_name->setText(name);
        m_figure->setText(figure);
        m_bar->setFraction(share);
        m_arrow->setIcon(canOpen ? themedIcon("right") : QIcon());
    }

private:
    QString m_folder;
    ElidedLabel *m_name = new ElidedLabel;
    Bar *m_bar = new Bar;
    QLabel *m_figure = makeLabel();
    IconView *m_arrow = new IconView(14);
};

class SpaceView::CacheRow : public QFrame
{
public:
    explicit CacheRow(SpaceView &view)
    {
        QPushButton *clean = makeButton(SpaceView::tr("Empty…"), "cleanCache", "link");
        QPushButton *move = makeButton(SpaceView::tr("Move…"), "moveCache", "link");
        connect(clean, &QPushButton::clicked, this, [this, &view] { view.offer(cleanCache(m_cache), m_cache); });
        connect(move, &QPushButton::clicked, this, [this, &view] { view.askToMove(m_cache); });
        setLayout(makeColumn({makeRow({m_title, nullptr, clean, move}, 0), m_path}, 0));
    }

    void present(const Cache &cache, const QString &figure)
    {
        m_cache = cache;
        m_title->setText(u"%1, %2"_s.arg(cache.owner, figure));
        m_path->setText(cache.path);
    }

private:
    Cache m_cache;
    ElidedLabel *m_title = new ElidedLabel("strong");
    ElidedLabel *m_path = new ElidedLabel("muted");
};

SpaceView::SpaceView(Cluster &cluster)
    : m_cluster(cluster)
    , m_path(new QLineEdit(cluster.identity().home))
    , m_measure(new SegmentedControl({"bySize", "byFiles"}, {tr("By size"), tr("By files")}))
    , m_search(makeButton(tr("Measure"), "searchSpace"))
    , m_stop(makeButton(tr("Stop"), "stopSearch"))
    , m_up(makeButton(tr("Up"), "upSpace"))
    , m_title(new ElidedLabel("strong"))
    , m_notice(new Notice)
    , m_caveat(new Notice)
    , m_rows(makeColumn({nullptr}, 0), [this] { return new SizeRow(*this); })
    , m_caches(makeColumn({nullptr}, gap), [this] { return new CacheRow(*this); })
{
    offerPaths(m_path, cluster, Wanted::Folder);
    m_path->setObjectName("spacePath");
    m_path->setAccessibleName(tr("The folder to look into"));
    m_cacheCard = makeCard(makeColumn({makeLabel(tr("Caches"), "heading"),
                                       makeParagraph(tr("Downloads that can be fetched again."), "muted"),
                                       makeScrolling(m_caches.layout())}));
    setWidthInCharacters(m_cacheCard, 52);
    m_state = new StateView(makePanel(makeRow(
        {makeCard(makeColumn({makeRow({m_up, m_title, nullptr}), makeScrolling(m_rows.layout())})), m_cacheCard},
        gap)));
    QVBoxLayout *column =
        makeColumn({makeRow({m_path, m_measure, m_search, m_stop}), m_notice, m_caveat, stretched(m_state)});
    column->setContentsMargins(0, 8, 0, 0);
    setLayout(column);

    connect(m_search, &QPushButton::clicked, this, [this] { search(m_path->text().trimmed()); });
    connect(m_path, &QLineEdit::returnPressed, m_search, &QPushButton::click);
    connect(&cluster, &Cluster::stateChanged, this, &SpaceView::present);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_scan->cancel(); });
    connect(m_up, &QPushButton::clicked, this, [this] { open(QFileInfo(m_shown).path()); });
    connect(m_measure, &SegmentedControl::valueChanged, this, [this] {
        if (m_scan)
            search(m_scan->root());
    });
    present();
}

void SpaceView::search(const QString &path)
{
    m_shown = m_cluster.identity().resolve(path);
    m_path->setText(m_shown);
    m_notice->hide();
    m_scan = std::make_unique<SpaceScan>(m_cluster, m_shown, m_measure->value() == u"byFiles");
    // Queued, since a row's own button may be what takes it away.
    connect(m_scan.get(), &SpaceScan::changed, this, &SpaceView::present, Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &SpaceView::present, Qt::QueuedConnection);
}

void SpaceView::askToMove(const Cache &cache)
{
    askForPath(this, m_cluster, tr("The new folder for the %1 cache, somewhere with more room:").arg(cache.owner),
               suggestedCachePlace(cache, m_cluster.choices()),
               [this, cache](const QString &place) { offer(moveCache(cache, place), cache); });
}

void SpaceView::open(const QString &path)
{
    if (!m_scan->item(path).hasParts) {
        search(path);
        return;
    }
    m_shown = path;
    QMetaObject::invokeMethod(this, &SpaceView::present, Qt::QueuedConnection);
}

void SpaceView::present()
{
    const bool isRunning = m_scan && m_scan->isRunning();
    m_search->setHidden(isRunning);
    m_stop->setVisible(isRunning);
    m_search->setEnabled(m_cluster.policy().diskScans);
    if (!m_cluster.policy().diskScans) {
        m_state->showFailure(m_cluster.policy().refusal(Policy::Rule::DiskScans));
        return;
    }
    if (!m_scan) {
        m_state->showMessage({"storage", tr("What is using my space?"),
                              tr("Press Measure to check the size of every file in the folder. A large "
                                 "folder can take minutes.")});
        return;
    }
    const SpaceScan::Item folder = m_scan->item(m_shown);
    constexpr qsizetype mostRows = 60;
    QList<SpaceScan::Item> parts = m_scan->partsOf(m_shown).mid(0, mostRows);
    qint64 rest = folder.amount;
    for (const SpaceScan::Item &part : std::as_const(parts))
        rest -= part.amount;
    if (rest > folder.amount / 200)
        parts << SpaceScan::Item{.amount = rest, .isComplete = true};

    m_rows.show(parts, [this, &folder](SizeRow &row, const SpaceScan::Item &part) {
        const bool isAtTheLimit = part.path.count(u'/') - m_scan->root().count(u'/') >= SpaceScan::depth;
        row.present(part.path.isEmpty() ? tr("(smaller things)") : part.path.section(u'/', -1),
                    part.isComplete ? amountText(part.amount) : tr("over %1").arg(amountText(part.amount)),
                    double(part.amount) / double(std::max<qint64>(1, folder.amount)),
                    part.hasParts || isAtTheLimit ? part.path : QString());
    });
    m_caches.show(m_scan->caches(),
                  [this](CacheRow &row, const Cache &cache) { row.present(cache, amountText(cache.amount)); });
    m_cacheCard->setHidden(m_scan->caches().isEmpty());
    m_up->setEnabled(m_shown != m_scan->root());
    m_title->setText((isRunning ? tr("%1: %2 so far…") : u"%1: %2"_s).arg(m_shown, amountText(folder.amount)));
    m_caveat->warn(m_scan->caveat());
    if (folder.amount == 0 && !isRunning && m_scan->caveat().isEmpty())
        m_state->showMessage({"storage", tr("%1 is almost empty").arg(m_shown)});
    else
        m_state->showContent();
}

void SpaceView::offer(const ProposedChange &change, const Cache &cache)
{
    confirmChange(m_cluster, change, *m_notice, [this, cache] {
        if (cache.path.startsWith(m_scan->root()))
            m_scan->forget(cache.path);
        m_cluster.storage().expire();
    });
}

QString SpaceView::amountText(qint64 amount) const
{
    return m_scan->countsFiles()
               ? tr("%1 file(s)", nullptr, int(std::min<qint64>(amount, INT_MAX))).arg(formatCount(amount))
               : formatSize(amount);
}

} // namespace cloister
