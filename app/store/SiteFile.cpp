#include "store/SiteFile.h"

#include "base/Text.h"
#include "model/HostList.h"
#include "model/Kubernetes.h"
#include "schedulers/registry/Registry.h"
#include "store/AppFiles.h"
#include "store/JsonFields.h"
#include "store/JsonFile.h"
#include "store/JsonSyntax.h"
#include "store/SiteWords.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cloister::store {

namespace {

QStringList siteKeys()
{
    return {"name",          "description",  "access",     "host",          "listed",    "host_patterns",
            "cluster_names", "fingerprints", "login_arch", "poll_interval", "nodes",     "partitions",
            "storage",       "conda",        "job_folder", "mpi_launcher",  "scheduler", "kubernetes",
            "ipu",           "job_defaults", "apps",       "app_software"};
}

QString readPathPattern(const JsonFields &fields, const char *key)
{
    static const QRegularExpression form(R"(\A(/|\{home\})([^{}]|\{(user|project|arch)\})*\z)");
    const QString path = fields.text(key);
    if (fields.has(key) && !form.match(path).hasMatch())
        fields.reject(key, Tr::tr("a path that starts with / or {home}, and may hold {user}, {project} and {arch}"));
    return path;
}

QList<Node> readSiteNodes(const JsonFields &fields)
{
    Node node{.role = static_cast<Node::Role>(fields.oneOf("role", roleKeywords()).value_or(0)),
              .arch = fields.text("arch"),
              .cpus = fields.count("cpus"),
              .memory = fields.size("memory")};
    const QStringList wholeKinds = acceleratorKeywords().first(qToUnderlying(Accelerator::Kind::Slice));
    for (const JsonFields &item : fields.objects("accelerators", {"kind", "model", "count"})) {
        node.accelerators << Accelerator{.kind =
                                             static_cast<Accelerator::Kind>(item.oneOf("kind", wholeKinds).value_or(0)),
                                         .model = item.text("model"),
                                         .total = item.count("count").value_or(0)};
        if (!item.has("count"))
            item.reject("count", Tr::tr("a whole number"));
    }

    const auto names = expandHostList(fields.requiredText("names"));
    if (!names)
        fields.reject("names", Tr::tr("a list of at most %1 hosts, such as \"login[1-2]\"").arg(hostListLimit));
    QList<Node> nodes;
    for (const QString &name : names.value_or(QStringList())) {
        node.name = name;
        node.address = fillPlaceholders(fields.text("address", "{name}"), {{"name", name}});
        nodes << node;
    }
    return nodes;
}

SiteJobDefaults readSiteJobDefaults(const JsonFields &parent)
{
    static const QRegularExpression option(R"(\A-\P{Cc}+\z)");
    const JsonFields fields = parent.object("job_defaults", {"gpu_model", "constraint", "options"});
    const SiteJobDefaults defaults{fields.text("gpu_model"), fields.text("constraint"), fields.texts("options")};
    if (defaults.options.filter(option) != defaults.options)
        fields.reject("options", Tr::tr(R"(a list of Slurm's options, such as ["--nodes=1"])"));
    return defaults;
}

SitePartition readSitePartition(const JsonFields &fields)
{
    std::optional<SitePartition::IpuRequest> ipuRequest;
    if (const auto way = fields.oneOf("ipu_request", ipuRequestWords()))
        ipuRequest = static_cast<SitePartition::IpuRequest>(*way);
    return {.name = fields.requiredText("name"),
            .description = fields.text("description"),
            .isDefault = fields.flag("default"),
            .arch = fields.text("arch"),
            .gpuModel = fields.text("gpu_model"),
            .gpusPerNode = fields.count("gpus_per_node"),
            .maxTime = fields.duration("max_time"),
            .batchCommand = fields.text("batch_command", "sbatch"),
            .runCommand = fields.text("run_command", "srun"),
            .shellCommand = fields.text("shell_command"),
            .cpusPerGpu = fields.count("cpus_per_gpu"),
            .memoryPerGpu = fields.size("memory_per_gpu"),
            .sizesJobsItself = fields.flag("sizes_jobs_itself"),
            .ipuRequest = ipuRequest,
            .ipusPerNode = fields.count("ipus_per_node"),
            .gpusComeWithNodes = fields.flag("gpus_come_with_nodes"),
            .isChosenBySlurm = fields.flag("chosen_by_slurm"),
            .jobDefaults = readSiteJobDefaults(fields)};
}

StorageArea readSiteArea(const JsonFields &fields)
{
    StorageArea area{.label = fields.text("label", fields.requiredText("path")),
                     .path = readPathPattern(fields, "path"),
                     .tool = quotaTools().value(fields.oneOf("tool", quotaTools()).value_or(-1)),
                     .note = fields.text("note"),
                     .backup = fields.text("backup"),
                     .purge = fields.text("purge")};
    if (const auto scope = fields.oneOf("df_shows", scopeKeywords()))
        area.scope = static_cast<Quota::Scope>(*scope);
    return area;
}

CondaRules readCondaRules(const JsonFields &fields)
{
    const QStringList arches = knownArches();
    CondaRules rules{.environmentsFolder = readPathPattern(fields, "environments_folder"),
                     .installFolder = readPathPattern(fields, "install_folder")};
    rules.installerUrl = fields.text("installer_url", rules.installerUrl);
    rules.checksumUrl = fields.text("checksum_url", fields.has("installer_url") ? rules.installerUrl + ".sha256"_L1
                                                                                : rules.checksumUrl);
    rules.cudaVersion = fields.text("cuda_version", rules.cudaVersion);
    rules.recipeEdition = fields.text("recipe_edition");
    rules.channels = fields.texts("channels", rules.channels);
    const JsonFields glibc = fields.object("glibc", arches);
    for (const QString &arch : arches)
        rules.glibcVersions[arch] = glibc.text(qPrintable(arch));
    const JsonFields modules = fields.object("modules", arches);
    for (const QString &arch : arches)
        rules.modules[arch] = modules.texts(qPrintable(arch));
    return rules;
}

QMap<QString, AppSoftware> readAppSoftware(const JsonFields &parent)
{
    QMap<QString, AppSoftware> software;
    for (const JsonFields &fields : parent.objects("app_software", {"app", "environment", "modules", "image"})) {
        const auto line = [&fields](const char *key) {
            return fields.shapedText(key, R"(\P{Cc}*)", Tr::tr("one line of text"));
        };
        software.insert(fields.requiredText("app").trimmed().toLower(),
                        {line("environment"), line("modules"), line("image")});
    }
    return software;
}

void readScheduling(const JsonFields &fields, Site &site)
{
    if (const auto scheduler = fields.oneOf("scheduler", schedulerIds()))
        site.scheduler = schedulerIds().at(*scheduler);
    if (fields.has("kubernetes") && !site.scheduler.isEmpty() && !site.isKubernetes())
        fields.reject("scheduler", Tr::tr(R"("kubernetes", or left out, in a file that has a "kubernetes" object)"));
    if (fields.has("kubernetes"))
        site.scheduler = Site::kubernetesScheduler;

    static const QStringList tools{"oc", "kubectl"};
    const JsonFields kubernetes = fields.object("kubernetes", {"context", "namespace", "tool"});
    site.kubernetes = {.context = kubernetes.text("context"),
                       .project = kubernetes.text("namespace"),
                       .tool = tools.value(kubernetes.oneOf("tool", tools).value_or(-1))};

    if (kubernetes.has("namespace") && !kube::isProjectName(site.kubernetes.project))
        kubernetes.reject("namespace", Tr::tr("a name of lower-case letters, digits and hyphens"));
    // The user's own kubectl is most often on their own computer.
    if (site.isKubernetes() && !fields.has("access") && !fields.has("host"))
        site.access = Site::Access::Local;

    const JsonFields ipu = fields.object("ipu", {"sdk_folder", "vipu_host"});
    site.ipu = {.sdkFolder = readPathPattern(ipu, "sdk_folder"), .vipuHost = ipu.text("vipu_host")};
}

Site readSite(const JsonFields &fields, const QString &id)
{
    Site site{.id = id,
              .name = fields.text("name", id),
              .description = fields.text("description"),
              .access = static_cast<Site::Access>(fields.oneOf("access", accessWords()).value_or(0)),
              .listed = fields.flag("listed", true),
              .hasFile = true,
              .hostPatterns = fields.texts("host_patterns"),
              .clusterNames = fields.texts("cluster_names"),
              .fingerprints = fields.texts("fingerprints"),
              .loginArch = fields.text("login_arch"),
              .jobFolder = readPathPattern(fields, "job_folder"),
              .mpiLauncher = fields.text("mpi_launcher"),
              .jobDefaults = readSiteJobDefaults(fields),
              .apps = readAppList(fields),
              .appSoftware = readAppSoftware(fields)};
    if (site.name.trimmed().isEmpty())
        site.name = id;
    readScheduling(fields, site);
    if (site.access == Site::Access::Ssh) {
        site.destination = fields.requiredText("host");
        site.hostPatterns << site.destination.section(u'@', -1);
    }
    // A real controller is never asked more often than the default.
    const Seconds interval = fields.duration("poll_interval").value_or(site.pollInterval);
    site.pollInterval = std::clamp<Seconds>(interval, site.isSimulated() ? 1s : site.pollInterval, 24h);

    for (const JsonFields &group :
         fields.objects("nodes", {"names", "role", "address", "arch", "cpus", "memory", "accelerators"})) {
        if (site.nodes.size() > hostListLimit)
            group.reject("names", Tr::tr("within a total of %1 hosts").arg(hostListLimit));
        else
            site.nodes << readSiteNodes(group);
    }
    for (const JsonFields &partition :
         fields.objects("partitions", {"name", "description", "default", "arch", "gpu_model", "gpus_per_node",
                                       "max_time", "batch_command", "run_command", "shell_command", "cpus_per_gpu",
                                       "memory_per_gpu", "sizes_jobs_itself", "ipu_request", "ipus_per_node",
                                       "gpus_come_with_nodes", "chosen_by_slurm", "job_defaults"}))
        site.partitions << readSitePartition(partition);
    for (const JsonFields &area :
         fields.objects("storage", {"label", "path", "tool", "df_shows", "note", "backup", "purge"}))
        site.storage << readSiteArea(area);
    site.conda =
        readCondaRules(fields.object("conda", {"environments_folder", "install_folder", "installer_url", "checksum_url",
                                               "cuda_version", "glibc", "recipe_edition", "channels", "modules"}));

    return site;
}

bool looksLikeAPack(const QByteArray &bytes)
{
    const Result<Json> json = parseJsonText(bytes, {});
    return json && json->contains("title") && json->contains("site");
}

} // namespace

Result<Site> parseSiteFile(const QByteArray &bytes, const QString &path)
{
    Result<Site> site = readFields(bytes, path, siteFormat, siteKeys(), [&path](const JsonFields &fields) {
        return readSite(fields, QFileInfo(path).completeBaseName());
    });
    if (!site && looksLikeAPack(bytes)) {
        return fail({.source = path,
                     .message = Tr::tr("%1 is a workshop pack, not a site file.").arg(path),
                     .advice = Tr::tr("See that its name ends in .cloister, and open it as a pack.")});
    }
    return site;
}

Site readSiteObject(const JsonFields &parent, const char *key, const QString &id)
{
    if (!parent.has(key))
        parent.reject(key, Tr::tr("an object in { }, with the fields of a site file"));
    const JsonFields fields = parent.object(key, siteKeys() + QStringList{"format_version", "$schema"});
    if (fields.count("format_version") > siteFormat)
        fields.reject("format_version", Tr::tr("%1 for this version of Cloister").arg(siteFormat));
    return readSite(fields, id);
}

Result<Site> readSiteFile(const QString &path)
{
    return readWith(path, parseSiteFile);
}

} // namespace cloister::store
