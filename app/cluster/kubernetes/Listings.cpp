#include "cluster/kubernetes/Listings.h"

#include "base/Text.h"
#include "schedulers/kubernetes/Catalogue.h"
#include "schedulers/kubernetes/Machines.h"
#include "schedulers/kubernetes/Workloads.h"

#include <QUrl>

namespace cloister::kube {

namespace {

using Scope = Request::Scope;
using Answers = QList<Listing>;

// Where OpenShift AI and Open Data Hub are installed unless told otherwise.
const QStringList usualSharedProjects{"redhat-ods-applications", "opendatahub"};

void listInTurn(const Listings &asker, QList<Request> requests, const Callback<Answers> &done,
                const Answers &answers = {});

// Most users may not look into all projects, but may into the shared one and their own.
void listWhereAllowed(const Listings &asker, const Request &request, const Callback<Listing> &done)
{
    QStringList projects = usualSharedProjects + QStringList{asker.login.project};
    projects.removeDuplicates();
    QList<Request> requests;
    for (const QString &project : std::as_const(projects))
        requests << Request{request.resource, Scope::Project, project, request.selector};
    listInTurn(asker, requests, [done](const Result<Answers> &answers) {
        done(answers.map([](const Answers &parts) {
            Listing all{.hidden = parts[1].hidden ? parts[0].hidden : std::nullopt};
            for (const Listing &part : parts)
                all.items << part.items;
            return all;
        }));
    });
}

void listInTurn(const Listings &asker, QList<Request> requests, const Callback<Answers> &done, const Answers &answers)
{
    if (requests.isEmpty()) {
        done(answers);
        return;
    }
    const Request request = requests.takeFirst();
    const auto goOn = [=](const Result<Listing> &listing) {
        if (listing)
            listInTurn(asker, requests, done, answers + Answers{*listing});
        else
            done(fail(listing.error()));
    };
    asker.connection.ask(listQuery(asker.login, request), asker.context, [=](const Result<Listing> &listing) {
        if (listing && listing->hidden && request.scope == Scope::Offered)
            listWhereAllowed(asker, request, goOn);
        else
            goOn(listing);
    });
}

template<typename T, typename Read>
void listAndRead(const Listings &asker, const QList<Request> &requests, const Read &read, const Callback<T> &done)
{
    listInTurn(asker, requests, [asker, read, done](const Result<Answers> &answers) {
        asker.connection.inBackground(asker.context, [answers, read, done] {
            return [done, result = answers ? Result<T>(read(*answers)) : fail(answers.error())] { done(result); };
        });
    });
}

template<typename T>
Seen<T> seenAs(const Listing &listing, const QList<T> &items)
{
    return {items, listing.isServed, listing.hidden};
}

template<typename T>
QString busiestProject(const QList<T> &items, const QString &own)
{
    QMap<QString, int> counts;
    for (const T &item : items)
        counts[item.project] += usualSharedProjects.contains(item.project) ? 1'000'000 : int(item.project != own);
    const auto most = std::ranges::max_element(std::as_const(counts));
    return most != counts.cend() && *most > 0 ? most.key() : QString();
}

Platform readPlatform(const Answers &answers, const QString &own)
{
    enum Part { Nodes, Operators, Images, FirstProfiles };
    Platform platform{.machines = seenAs(answers[Nodes], readMachines(answers[Nodes].items, std::nullopt)),
                      .operators = seenAs(answers[Operators], readOperators(answers[Operators].items)),
                      .images = seenAs(answers[Images], readImages(answers[Images].items)),
                      .ownProject = own};
    Listing profiles;
    for (qsizetype part = FirstProfiles; part < answers.size(); ++part) {
        if (!answers[part].isServed)
            continue;
        platform.servedKinds << static_cast<Profile::Kind>(part - FirstProfiles);
        profiles.items << answers[part].items;
        profiles.hidden = answers[part].hidden ? answers[part].hidden : profiles.hidden;
    }
    profiles.isServed = !platform.servedKinds.isEmpty();
    platform.profiles = seenAs(profiles, readProfiles(profiles.items));

    QStringList shared{busiestProject(platform.images.items, own), busiestProject(platform.profiles.items, own),
                       usualSharedProjects[0]};
    shared.removeAll(QString());
    platform.sharedProject = shared.first();
    return platform;
}

} // namespace

void Listings::nodes(const Callback<Seen<Node>> &done) const
{
    const auto read = [](const Answers &answers) -> Result<Seen<Node>> {
        if (const auto &hidden = answers[0].hidden)
            return fail(*hidden);
        const Listing &pods = answers[1];
        return Seen<Node>{
            .items = nodesOf(readMachines(answers[0].items, pods.hidden ? std::nullopt : std::optional(pods.items))),
            .hidden = pods.hidden};
    };
    listAndRead(
        *this,
        {{"nodes"}, {"pods", Scope::AllProjects, {}, "--field-selector=status.phase!=Succeeded,status.phase!=Failed"}},
        read, done);
}

void Listings::workloads(bool everywhere, const Callback<Seen<Workload>> &done) const
{
    const auto read = [](const Answers &answers) -> Result<Seen<Workload>> {
        if (const auto &hidden = answers[0].hidden)
            return fail(*hidden);
        return Seen<Workload>{
            .items = readWorkloads(answers[0].items + answers.value(1).items, QDateTime::currentDateTimeUtc()),
            .hidden = answers.value(1).hidden};
    };
    const Scope scope = everywhere ? Scope::AllProjects : Scope::Project;
    QList<Request> requests{{"pods", scope, login.project}};
    // Asking for a kind that is not there makes the tool fetch the whole list of kinds again.
    if (login.servesWorkbenches())
        requests << Request{"notebooks.kubeflow.org", scope, login.project};
    listAndRead(*this, requests, read, done);
}

void Listings::storage(const Callback<ProjectStorage> &done) const
{
    const auto read = [](const Answers &answers) {
        return ProjectStorage{seenAs(answers[0], readLimits(answers[0].items)),
                              seenAs(answers[1], readClaims(answers[1].items))};
    };
    listAndRead(
        *this,
        {{"resourcequotas", Scope::Project, login.project}, {"persistentvolumeclaims", Scope::Project, login.project}},
        read, done);
}

void Listings::platform(const Callback<Platform> &done) const
{
    // An operator for all projects is copied into each of them.
    listAndRead(
        *this,
        {{"nodes"},
         {"clusterserviceversions.operators.coreos.com", Scope::AllProjects, {}, "--selector=!olm.copiedFrom"},
         {"imagestreams.image.openshift.io", Scope::Offered, {}, "--selector=opendatahub.io/notebook-image=true"},
         {"acceleratorprofiles.dashboard.opendatahub.io", Scope::Offered},
         {"hardwareprofiles.dashboard.opendatahub.io", Scope::Offered},
         {"hardwareprofiles.infrastructure.opendatahub.io", Scope::Offered}},
        [own = login.project](const Answers &answers) { return readPlatform(answers, own); }, done);
}

void Listings::projects(const Callback<QStringList> &done) const
{
    const auto read = [](const Answers &answers) {
        QStringList names;
        for (const Json &object : answers[0].items)
            names << Field(object).name();
        return names;
    };
    // OpenShift lists to everyone the projects that they are in.
    const bool isOpenShift = login.apiVersions.contains(u"project.openshift.io/v1");
    listAndRead(*this, {{isOpenShift ? u"projects.project.openshift.io"_s : u"namespaces"_s}}, read, done);
}

void Listings::address(const Workload &workload, const Callback<QUrl> &done) const
{
    const auto read = [workload](const Answers &answers) -> Result<QUrl> {
        QUrl url;
        url.setScheme("https");
        url.setHost(Field(answers[0].items.value(0))["spec"]["host"].text());
        url.setPath(u"/notebook/%1/%2"_s.arg(workload.project, workload.workbench));
        if (url.isValid() && !url.host().isEmpty())
            return url;
        return fail(
            {"routes",
             answers[0].hidden.value_or(Failure{.message = Tr::tr("This workbench has no route of its own.")}).message,
             {},
             Tr::tr("Open it from the OpenShift AI dashboard, where it is under %1.").arg(workload.project)});
    };
    listAndRead(*this,
                {{"routes.route.openshift.io", Scope::Project, workload.project,
                  "--field-selector=metadata.name="_L1 + workload.workbench}},
                read, done);
}

} // namespace cloister::kube
