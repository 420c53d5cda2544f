#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/reports/Reports.h"
#include "cluster/storage/StorageWatch.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "cluster/workbenches/WorkbenchReports.h"
#include "model/Inventory.h"

#include <cstdio>

namespace cloister::cli {

namespace {

QString section(const QString &title, const QList<QStringList> &rows)
{
    return u'\n' + title + u'\n' + (rows.size() > 1 ? formatTable(rows) : Tr::tr("  none\n"));
}

// Slices are never added to whole cards, so they are shown only for a node that has nothing else.
QString freeText(const Node &node)
{
    const auto isCountedSlice = [](const Accelerator &one) { return one.kind == Accelerator::Kind::Slice && one.free; };
    if (node.accelerators.isEmpty() || !std::ranges::all_of(node.accelerators, isCountedSlice))
        return numberText(freeCards(node));
    int slices = 0;
    for (const Accelerator &slice : node.accelerators)
        slices += slice.free.value_or(0);
    return slices == 1 ? Tr::tr("1 slice") : Tr::tr("%1 slices").arg(slices);
}

QString nodesText(const QList<Node> &nodes)
{
    QList<QStringList> free{{Tr::tr("MODEL"), Tr::tr("FREE"), Tr::tr("TOTAL"), Tr::tr("NOTE")}};
    for (const Accelerator &sum : sumAccelerators(nodes))
        free << QStringList{sum.label(), numberText(sum.free), QString::number(sum.total),
                            freeNotes(sum).join("; "_L1)};
    QList<QStringList> rows{{Tr::tr("NAME"), Tr::tr("ROLE"), Tr::tr("STATE"), Tr::tr("ACCELERATORS"), Tr::tr("FREE"),
                             Tr::tr("PARTITIONS"), Tr::tr("REASON")}};
    for (const Node &node : nodes) {
        rows << QStringList{node.name,
                            roleText(node),
                            stateText(node),
                            describeAccelerators(node.accelerators),
                            freeText(node),
                            node.partitions.join(u','),
                            node.reason.isEmpty() ? freeNotes(node.accelerators).join("; "_L1) : node.reason};
    }
    return section(Tr::tr("Accelerators"), free) + section(Tr::tr("Nodes"), rows);
}

QString podTables(const IpuPod &pod)
{
    QList<QStringList> partitions{{Tr::tr("PARTITION"), Tr::tr("STATE"), Tr::tr("IPUS"), Tr::tr("FREE")}};
    for (const IpuPartition &partition : pod.partitions)
        partitions << QStringList{nameText(partition), stateText(partition), numberText(partition.size),
                                  numberText(pod.freeIn(partition))};
    QList<QStringList> ipus{
        {Tr::tr("PARTITION"), Tr::tr("ID"), Tr::tr("IPU-MACHINE"), Tr::tr("TYPE"), Tr::tr("ATTACHED")}};
    for (const Ipu &ipu : pod.ipus)
        ipus << QStringList{ipu.partition, QString::number(ipu.reading.index), ipu.machine, ipu.reading.model,
                            processesText(ipu.reading)};
    return section(Tr::tr("IPU POD: %1").arg(podText(pod)), partitions) + section(Tr::tr("IPUs"), ipus);
}

QString partitionsText(const QList<Partition> &partitions)
{
    QList<QStringList> rows{{Tr::tr("NAME"), Tr::tr("STATE"), Tr::tr("NODES"), Tr::tr("LONGEST JOB")}};
    for (const Partition &partition : partitions) {
        rows << QStringList{partition.name, partition.state, numberText(partition.nodeCount),
                            partition.maxTime ? formatDuration(*partition.maxTime) : Tr::tr("no limit")};
    }
    return section(Tr::tr("Partitions"), rows);
}

QString jobsText(const QList<Job> &jobs)
{
    const bool onlyGpus = std::ranges::count(jobs, Accelerator::Kind::Gpu, &Job::acceleratorKind) == jobs.size();
    QList<QStringList> rows{{Tr::tr("ID"), Tr::tr("NAME"), Tr::tr("USER"), Tr::tr("STATE"),
                             onlyGpus ? Tr::tr("GPUS") : Tr::tr("ACCELERATORS"), Tr::tr("NODES"), Tr::tr("PROGRESS")}};
    for (const Job &job : foldArrays(jobs)) {
        // A mixed array's progress has its counts already.
        const QString progress = job.taskStates.size() == 1
                                     ? Tr::tr("%n task(s): %1", nullptr, int(job.taskCount)).arg(progressText(job))
                                     : progressText(job);
        rows << QStringList{job.id, job.name, job.user, stateText(job), gpusText(job), job.nodeList, progress};
    }
    return section(Tr::tr("Jobs"), rows);
}

QString storageText(const QList<StorageArea> &areas)
{
    QList<QStringList> rows{{Tr::tr("PATH"), Tr::tr("SPACE"), Tr::tr("FILES"), Tr::tr("WHOSE"), Tr::tr("WARNING")}};
    for (const StorageArea &area : areas) {
        const Quota quota = area.quotas.value(0);
        rows << QStringList{area.path, spaceText(quota.space), filesText(quota.files),
                            area.quotas.isEmpty() ? QString() : quota.scopeText(), warningText(quota)};
    }
    return section(Tr::tr("Storage"), rows);
}

// The site's program reports on every area at once, so one report is enough.
QString storageAndReportText(const QList<StorageArea> &areas)
{
    const auto reported =
        std::ranges::find_if(areas, [](const StorageArea &area) { return !area.siteReport.isEmpty(); });
    if (reported == areas.end())
        return storageText(areas);
    return storageText(areas) + u'\n' + Tr::tr("The site's quota report") + u'\n' + reported->siteReport;
}

QString quotasText(const QList<kube::ResourceLimit> &limits)
{
    QList<QStringList> rows{{Tr::tr("QUOTA"), Tr::tr("RESOURCE"), Tr::tr("USED")}};
    for (const kube::ResourceLimit &limit : limits)
        rows << QStringList{limit.quota, kube::resourceText(limit), kube::amountText(limit)};
    return section(Tr::tr("Quotas"), rows);
}

// Prints each part in the form that was asked for.
class StatusPrinter
{
public:
    StatusPrinter(const Site &site, bool asJson)
        : m_asJson(asJson)
        , m_json([](QByteArrayView text) { std::fwrite(text.data(), 1, static_cast<size_t>(text.size()), stdout); })
        , m_text(site.isSimulated() ? Tr::tr("%1 (simulated)\n").arg(site.name) : site.name + u'\n')
    {
        if (!asJson)
            return;
        m_json.beginObject();
        m_json.field("site", site.id);
        m_json.field("simulated", site.isSimulated());
    }

    template<typename T>
    void add(const char *key, const Feed &feed, const QList<T> &items, QString (*describe)(const QList<T> &))
    {
        addProblem(feed.failure());
        if (!m_asJson) {
            if (describe && (feed.hasData() || !items.isEmpty()))
                m_text += describe(items);
        } else if constexpr (requires { writeJson(m_json, items.first()); }) {
            m_json.field(key, items);
        } else {
            m_json.field(key, toJson(items));
        }
    }

    void addPod(const FeedOf<IpuPod> &feed)
    {
        addProblem(feed.failure());
        for (const Failure &problem : feed.value().problems)
            addProblem(problem);
        if (m_asJson)
            m_json.field("ipu_pod", feed.hasData() ? toJson(feed.value()) : Json());
        else if (feed.hasData())
            m_text += podTables(feed.value());
    }

    void addProblem(const std::optional<Failure> &failure)
    {
        if (failure && !m_problems.contains(*failure))
            m_problems << *failure;
    }

    void print()
    {
        if (m_asJson) {
            m_json.field("problems", toJson(m_problems));
            m_json.endObject();
            printResult({});
            return;
        }
        printResult(m_text);
        for (const Failure &problem : std::as_const(m_problems))
            printNote(Tr::tr("Problem with %1: %2").arg(problem.source, problem.text()));
    }

private:
    bool m_asJson;
    JsonWriter m_json;
    QString m_text;
    QList<Failure> m_problems;
};

} // namespace

int run(const ShowStatus &request, Cluster &cluster)
{
    StorageWatch &storage = cluster.storage();
    auto &jobs = request.allUsers ? cluster.allJobs() : cluster.myJobs();
    if (request.json)
        cluster.jobs().listEachTask();

    const QHash<QString, Feed *> feeds{
        {"nodes", &cluster.nodes()}, {"partitions", &cluster.partitions()}, {"jobs", &jobs}, {"storage", &storage}};
    QList<Feed *> wanted;
    for (const QString &part : request.parts)
        wanted << feeds[part];
    const bool showsPod = request.parts.contains(u"nodes") && cluster.hasIpuPod();
    if (showsPod)
        wanted << &cluster.ipuPod();
    fetch(wanted);

    StatusPrinter printer(cluster.site(), request.json);
    if (request.parts.contains(u"nodes"))
        printer.add("nodes", cluster.nodes(), cluster.inventory().known(), nodesText);
    if (showsPod)
        printer.addPod(cluster.ipuPod());
    // With no scheduler these lists are empty for scripts, and not worth a heading.
    const bool hasScheduler = cluster.capabilities().hasJobs;
    if (request.parts.contains(u"partitions"))
        printer.add("partitions", cluster.partitions(), cluster.partitions().value(),
                    cluster.capabilities().takesScripts ? partitionsText : nullptr);
    // The jobs may have come in before the nodes that say which GPUs they have.
    QList<Job> named = request.allUsers ? jobs.value() : cluster.jobs().myNamedJobs();
    if (!request.json && !request.allUsers) {
        const Task<> tasks = cluster.jobs().endedTasks().follow(named);
        waitUntil([&tasks] { return tasks.isReady(); });
        named = cluster.jobs().endedTasks().addedTo(named);
    }
    if (!request.json)
        nameJobGpus(named, cluster.nodes().value());
    if (request.parts.contains(u"jobs"))
        printer.add("jobs", jobs, named, hasScheduler ? jobsText : nullptr);
    if (request.parts.contains(u"storage"))
        printer.add("storage", storage, storage.areas(),
                    request.parts.size() == 1 ? storageAndReportText : storageText);
    if (Workbenches *workbenches = cluster.workbenches(); workbenches && request.parts.contains(u"storage"))
        printer.add("quotas", storage, workbenches->storage().value().limits.items, quotasText);
    printer.addProblem(cluster.scheduler().nodesGap());
    printer.addProblem(cluster.scheduler().jobsGap());
    for (const StorageArea &area : storage.areas())
        printer.addProblem(area.failure);
    printer.print();
    return Done;
}

} // namespace cloister::cli
