#include "Clusters.h"

#include "base/Text.h"
#include "cluster/jobs/JobSubmitter.h"
#include "demo/DemoHost.h"
#include "remote/HostThread.h"
#include "remote/hosts/RealHosts.h"
#include "support/Test.h"

#include <QFile>

namespace cloister::test {

const Sites &sites()
{
    static const Sites all([](const Site &site, const AskUser &askUser) -> std::unique_ptr<Host> {
        return site.isSimulated() ? demo::makeHost(site) : makeRealHost(site, askUser);
    });
    return all;
}

void setUpLogin()
{
    shell("rm -rf ~/.ssh; install -D -m 600 /run/cluster/keys/ed25519 ~/.ssh/id_ed25519");
    shell("cp /etc/ssh/ssh_known_hosts_cluster ~/.ssh/known_hosts");
    shell("install -D /run/cluster/site.json ~/.config/cloister/sites/test.json");
}

void forgetStoredFiles()
{
    waitUntil([] { return std::ranges::all_of(qApp->findChildren<HostThread *>(), &QThread::isFinished); },
              "connections to close");
    shell("rm -rf ~/.local ~/.config");
}

void skipWithoutConda()
{
    if (!QFile::exists("/cache/conda/complete"))
        QSKIP("conda-forge could not be reached when the tests were set up");
}

Prompter ScriptedUser::prompter()
{
    return [this](const Prompt &prompt, const std::function<void(const Answers &)> &reply) {
        // Whether there is a notice depends on how busy the machine is.
        if (prompt.kind == Prompt::Kind::Questions && prompt.questions.isEmpty()) {
            reply(QStringList());
            return;
        }
        prompts << prompt;
        const qsizetype count = std::max<qsizetype>(1, prompt.questions.size());
        const QStringList given = answers.mid(0, count);
        answers = answers.mid(count);
        reply(given.size() == count ? Answers(given.first(prompt.questions.size())) : std::nullopt);
    };
}

std::unique_ptr<Cluster> tryToOpen(const QString &site, ScriptedUser &user)
{
    auto cluster = std::make_unique<Cluster>(valueOf(sites().resolve(site)), sites());
    cluster->open(user.prompter());
    waitUntil([&cluster] { return cluster->state() != Cluster::State::Connecting; }, "the login");
    return cluster;
}

std::unique_ptr<Cluster> open(const QString &site)
{
    static ScriptedUser nobody;
    auto cluster = tryToOpen(site, nobody);
    QVERIFY2(cluster->isOnline(), qPrintable(cluster->failure().value_or(Failure()).text()));
    return cluster;
}

std::unique_ptr<Cluster> openWithChoices(const QString &site)
{
    auto cluster = open(site);
    fetch(cluster->nodes());
    fetch(cluster->partitions());
    fetch(cluster->associations());
    fetch(cluster->qos());
    fetch(cluster->environments());
    return cluster;
}

void refresh(Feed &feed)
{
    feed.refresh();
    waitUntil([&feed] { return !feed.isLoading(); }, "a feed");
}

Result<QString> submitForm(Cluster &cluster, const JobForm &form)
{
    JobSubmitter submitter(cluster.jobs());
    return resultOf(submitter.submit(form, cluster.choices()));
}

Output runOn(Cluster &cluster, const Command &command)
{
    const Query<Output> query{command, [](const Output &output) { return output; }};
    return valueOf(resultOf(cluster.connection().ask(query, qApp)));
}

void become(const QString &zooSites)
{
    shell(CLOISTER_SOURCES "/tests/zoo/become "_L1 + zooSites);
}

QString asUser(const QString &user, const QString &line)
{
    return shell(shellJoin({"runuser", "-u", user, "--", "bash", "-c", "cd && "_L1 + line}));
}

QString submit(const QString &user, const QString &options, const QString &command)
{
    return asUser(user, u"sbatch --parsable %1 --wrap %2"_s.arg(options, shellQuote(command)));
}

QString startJob(const QString &user, const QString &options, const QString &command)
{
    const QString id = submit(user, options, command);
    waitForState(id, "RUNNING");
    return id;
}

QString jobField(const QString &id, const QString &field)
{
    return shell(u"squeue -a -h -t all -j %1 -O %2:"_s.arg(id, field));
}

void waitForState(const QString &id, const QString &state)
{
    waitUntil([&] { return jobField(id, "State") == state; }, u"job %1 to be %2"_s.arg(id, state));
}

void hurryRestart(const QString &id)
{
    waitUntil([&id] { return jobField(id, "RestartCnt") == u"1"; }, "the job to be requeued");
    waitUntil(
        [&id] {
            // A node refuses a job that starts again in the second in which it was stopped.
            QTest::qWait(1s);
            shell(u"scontrol update job=%1 StartTime=now || true"_s.arg(id));
            return !splitWords("PENDING COMPLETING").contains(jobField(id, "State"));
        },
        "the job to start again");
}

void cancelAllJobs()
{
    shell("squeue -a -h -o %u | sort -u | xargs -r -n 1 scancel --user");
    waitUntil([] { return shell("squeue -a -h").isEmpty(); }, "an empty queue");
}

QStringList monitorSteps()
{
    return shell("squeue -a -s -h -o '%i %j' | grep cloister-monitor || true").split(u'\n', Qt::SkipEmptyParts);
}

void cutConnectionsOf(const QString &user)
{
    shell(u"pkill -KILL -u %1 sshd"_s.arg(user));
}

void waitForNoProcesses(const QString &user)
{
    waitUntil([&user] { return runProgram("pgrep", {"-u", user}).standardOutput.isEmpty(); },
              user + "'s processes to end"_L1);
}

} // namespace cloister::test
