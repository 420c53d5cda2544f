#include "cluster/sites/Trust.h"

#include "base/Json.h"
#include "base/Text.h"
#include "model/CodeBlocks.h"
#include "model/Workshop.h"
#include "store/SiteCatalogue.h"
#include "store/TourFile.h"
#include "store/TrustFile.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cloister {

namespace {

class PermissionList
{
public:
    // Cloister's own defaults need no one's consent.
    void add(const QString &field, const QString &meaning, const QString &value, const QString &usual = {})
    {
        if (value.isEmpty() || value == usual || m_seen.contains({field, value}))
            return;
        m_seen.insert({field, value});
        m_permissions << Permission{field, meaning, value};
    }

    QList<Permission> permissions() const { return m_permissions; }

private:
    QList<Permission> m_permissions;
    QSet<std::pair<QString, QString>> m_seen;
};

// Learners share one answer, whatever their names. But ~/.ssh/config may hand an odd one to a shell.
QString loginToShow(const QString &destination)
{
    const QString user = destination.section(u'@', 0, -2).remove("ssh://"_L1);
    return store::asUser({}, user) ? store::withUser(destination, {}) : destination;
}

void addLoginPermissions(PermissionList &list, const Site &site)
{
    if (site.access == Site::Access::Local)
        list.add("access", Tr::tr("Runs its commands on this computer"), u"localhost"_s);
    else
        list.add("host", Tr::tr("Logs in, with your password or key, to"), loginToShow(site.destination));
    for (const QString &fingerprint : site.fingerprints)
        list.add("fingerprints", Tr::tr("Vouches for the host keys"), fingerprint);
    list.add("context", Tr::tr("Uses your Kubernetes context"), site.kubernetes.context);
    list.add("namespace", Tr::tr("Works in the project"), site.kubernetes.project);
}

// Among the user's own sites, a file also rules logins that were never made through it.
void addMatchingPermissions(PermissionList &list, const Site &site)
{
    if (site.workshop || !site.listed)
        return;
    for (const QString &pattern : site.hostPatterns) {
        list.add("host_patterns", Tr::tr("Once saved, also applies when you log in to the hosts"), pattern,
                 site.destination.section(u'@', -1));
    }
    for (const QString &name : site.clusterNames)
        list.add("cluster_names", Tr::tr("Once saved, also applies to any cluster that calls itself"), name);
}

// A compute node counts too, as one that Slurm does not list can be looked at.
void addNodePermissions(PermissionList &list, const Site &site)
{
    QStringList addresses;
    for (const Node &node : site.nodes)
        addresses << (node.address.isEmpty() ? node.name : node.address);
    addresses.removeDuplicates();
    list.add("address", Tr::tr("Also connects, when you open them, to the hosts"), addresses.join(u' '));
}

void addJobPermissions(PermissionList &list, const Site &site)
{
    const SitePartition usual;
    for (const SitePartition &partition : site.partitions)
        list.add("batch_command", Tr::tr("Submits jobs with"), partition.batchCommand, usual.batchCommand);
    for (const SitePartition &partition : site.partitions) {
        list.add("run_command", Tr::tr("Starts shells with"), partition.runCommand, usual.runCommand);
        list.add("shell_command", Tr::tr("Starts shells with"), partition.shellCommand);
    }
    // Some options run a program, such as --task-prolog.
    QStringList options = site.jobDefaults.options;
    for (const SitePartition &partition : site.partitions)
        options << partition.jobDefaults.options;
    for (const QString &option : std::as_const(options))
        list.add("options", Tr::tr("Adds these options to each job"), option);
    list.add("mpi_launcher", Tr::tr("Starts MPI programs with"), site.mpiLauncher);
    list.add("job_folder", Tr::tr("Runs jobs in"), site.jobFolder);
    list.add("sdk_folder", Tr::tr("Enables Poplar SDKs from"), site.ipu.sdkFolder);
    list.add("vipu_host", Tr::tr("Asks for IPUs from"), site.ipu.vipuHost);
}

void addCondaPermissions(PermissionList &list, const CondaRules &conda)
{
    const CondaRules usual;
    list.add("installer_url", Tr::tr("Downloads and runs conda's installer from"), conda.installerUrl,
             usual.installerUrl);
    list.add("checksum_url", Tr::tr("Checks that installer against"), conda.checksumUrl, usual.checksumUrl);
    list.add("install_folder", Tr::tr("Runs conda from"), conda.installFolder);
    list.add("environments_folder", Tr::tr("Offers the environments in"), conda.environmentsFolder);
    for (const QString &channel : conda.channels)
        list.add("channels", Tr::tr("Installs packages from"), channel, usual.channels.value(0));
    QStringList arches = conda.modules.keys();
    arches.sort();
    for (const QString &arch : std::as_const(arches))
        list.add("modules", Tr::tr("Loads the modules"), conda.modules[arch].join(u' '));
}

QString sizeAndChecksum(const QByteArray &bytes)
{
    return u"%1 bytes, SHA-256 %2"_s.arg(bytes.size())
        .arg(QLatin1StringView(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex()));
}

void addCoursePermissions(PermissionList &list, const Workshop &workshop)
{
    list.add("course_folder", Tr::tr("Offers you a copy of the files in"), workshop.courseFolder);
    list.add("class_folder", Tr::tr("Shares your progress, if you agree, through"), workshop.classFolder);
    for (const CourseFile &file : workshop.files) {
        const bool isReadable = file.isText() && !file.bytes.isEmpty() && file.bytes.size() <= 16 * KiB;
        list.add("files."_L1 + file.name, Tr::tr("Offers you the file %1").arg(file.name),
                 isReadable ? QString::fromUtf8(file.bytes) : sizeAndChecksum(file.bytes));
    }
    for (const Tour &tour : workshop.tours) {
        for (const auto &[name, bytes] : tour.pictures.asKeyValueRange())
            list.add("pictures", Tr::tr("Shows the pictures"), name + ": "_L1 + sizeAndChecksum(bytes));
    }
}

void addWorkshopPermissions(PermissionList &list, const Workshop &workshop)
{
    list.add("environment", Tr::tr("Activates this environment in your jobs"), workshop.environment);
    const QList<std::pair<QString, QString>> jobFields{
        {"command", Tr::tr("Suggests as a job's command")}, {"modules", Tr::tr("Loads these modules in your jobs")},
        {"image", Tr::tr("Runs your jobs in the image")},   {"sdk", Tr::tr("Enables this SDK in your jobs")},
        {"folder", Tr::tr("Runs the workshop's jobs in")},  {"log", Tr::tr("Writes your jobs' output over")}};
    for (const auto &[field, meaning] : jobFields)
        list.add("job."_L1 + field, meaning, workshop.jobDefaults.value(field));
    for (const Tour &tour : workshop.tours) {
        if (store::builtInTour(tour.id) == tour)
            continue;
        const QString meaning = Tr::tr("Asks you to type or run, in its lessons");
        for (const TourStep &step : tour.steps) {
            list.add("walkthroughs", meaning, step.command);
            list.add("walkthroughs", meaning, step.enter);
        }
        for (const CodeBlock &block : codeBlocksOf(tour)) {
            list.add("walkthroughs", meaning, block.commands().join(u'\n'));
            if (block.commands().isEmpty() && block.mayBeSaved())
                list.add("walkthroughs."_L1 + block.suggestedName(),
                         Tr::tr("Offers to save as %1").arg(block.suggestedName()), block.text.trimmed());
        }
    }
}

void addAppPermissions(PermissionList &list, const Site &site)
{
    for (const App &app : site.apps + (site.workshop ? site.workshop->apps : QList<App>())) {
        const QString field = "apps."_L1 + app.id;
        const QString runs = Tr::tr("Runs, when you start the app “%1”").arg(app.id);
        for (const AppField &own : app.fields)
            list.add(field, runs, own.name + u'=' + shellJoin(distinct(QStringList{own.usual} + own.choices)));
        list.add(field, runs, app.modules.isEmpty() ? QString() : "module load "_L1 + app.modules);
        list.add(field, runs, app.start);
        for (const auto &[name, text] : app.files.asKeyValueRange())
            list.add(field + u'.' + name, Tr::tr("Gives that app the file %1").arg(name), text);
        list.add(field + ".packages"_L1, Tr::tr("Offers to install for that app"), app.packages.join(u' '));
        list.add(field + ".ready"_L1, Tr::tr("Asks that app for the pages"), app.readyPath, u"/"_s);
        list.add(field + ".open"_L1, Tr::tr("Asks that app for the pages"), app.openPath, u"/"_s);
    }
    for (const auto &[id, software] : site.appSoftware.asKeyValueRange()) {
        const QString meaning = Tr::tr("Takes the app “%1” from").arg(id);
        list.add(u"app_software.%1.environment"_s.arg(id), meaning, software.environment);
        list.add(u"app_software.%1.modules"_s.arg(id), meaning, software.modules);
        list.add(u"app_software.%1.image"_s.arg(id), meaning, software.image);
    }
}

QString withNothingHidden(QString text)
{
    static const QRegularExpression hidden(R"([^\P{C}\n]|[\p{Zl}\p{Zp}]|[^\P{Zs} ])");
    static const QRegularExpression blanks(R"(\n\s*\n)");
    static const QRegularExpression padding(" {9,}");
    QString shown;
    qsizetype end = 0;
    text.replace(u'\t', u' ').replace(blanks, "\n").replace(padding, QString(8, u' '));
    for (const QRegularExpressionMatch &match : hidden.globalMatch(text)) {
        const uint code = match.capturedView().toUcs4().value(0);
        shown += text.sliced(end, match.capturedStart() - end) + u"<U+%1>"_s.arg(code, 4, 16, QChar(u'0')).toUpper();
        end = match.capturedEnd();
    }
    return shown + text.sliced(end);
}

QString digestOf(const QList<Permission> &permissions)
{
    Json list = Json::array();
    for (const Permission &permission : permissions)
        list.push_back(Json::array({permission.field, permission.value}));
    return QString::fromLatin1(QCryptographicHash::hash(list.dump(), QCryptographicHash::Sha256).toHex());
}

} // namespace

QList<Permission> permissionsOf(const Site &site)
{
    if (site.isSimulated())
        return {};
    PermissionList list;
    addLoginPermissions(list, site);
    addMatchingPermissions(list, site);
    if (site.workshop)
        addWorkshopPermissions(list, *site.workshop);
    addJobPermissions(list, site);
    addCondaPermissions(list, site.conda);
    addAppPermissions(list, site);
    if (site.workshop)
        addCoursePermissions(list, *site.workshop);
    addNodePermissions(list, site); // Last, since thousands would bury the rest
    return list.permissions();
}

QString describePermissions(const QList<Permission> &permissions)
{
    QStringList lines;
    QString meaning;
    for (const Permission &permission : permissions) {
        if (std::exchange(meaning, permission.meaning) != permission.meaning)
            lines << Tr::tr("%1:").arg(withNothingHidden(meaning).simplified());
        lines << "    "_L1 + withNothingHidden(permission.value).replace(u'\n', "\n    "_L1);
    }
    return lines.join(u'\n');
}

bool isTrusted(const Site &site)
{
    const QList<Permission> permissions = permissionsOf(site);
    return permissions.isEmpty() || store::loadTrusted().value_or(QStringList()).contains(digestOf(permissions));
}

Result<void> rememberTrust(const Site &site)
{
    return isTrusted(site) ? Result<void>() : store::addTrusted(digestOf(permissionsOf(site)));
}

} // namespace cloister
