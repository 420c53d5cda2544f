#include "cluster/Cluster.h"
#include "cluster/software/EnvironmentBuild.h"
#include "cluster/software/EnvironmentReport.h"
#include "cluster/software/Environments.h"
#include "support/Builds.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString bobsEnvironments = "/nobackup/projects/alpha/bob/envs/";
const QByteArray lastCheck = R"(require_gpu_build "$builds_before")";
const QString slowSwitch = switches + "slow"_L1;

// Until the toy package "slow" is being linked, where it stays for as long as the switch is on.
std::unique_ptr<EnvironmentBuild> startSlowBuild(Cluster &cluster, const EnvironmentForm &form)
{
    writeFile(slowSwitch, {});
    QFile::remove(switches + "linking"_L1);
    auto build = std::make_unique<EnvironmentBuild>(cluster, planEnvironment(form, cluster.choices()));
    waitUntil([] { return QFile::exists(switches + "linking"_L1); }, "the build to be well under way");
    return build;
}

// Its short-lived subshells have the same command line, and are left out.
QString newestFollower()
{
    return shell("ps -ww -u bob --sort=start_time -o pid=,ppid=,args= | awk '/^[ 0-9]*bash -c .* follow-build \\// "
                 "{ if (!($2 in seen)) newest = $1; seen[$1] } END { print newest }'");
}

Environment::State stateOf(Cluster &cluster, const QString &name)
{
    return findBy(fetch(cluster.environments()), &Environment::name, name).state;
}

EnvironmentForm additionTo(const QString &name, const QStringList &packages, const QStringList &pip = {})
{
    EnvironmentForm form = toyForm(name, packages);
    form.extend = true;
    form.pip = pip;
    return form;
}

const QStringList absentFromPip{"--index-url file:///opt/toy/pip", "absent"};

// Every path and what it holds, but for what Python compiles as it runs.
QString contentsOf(const QString &name)
{
    return shell(u"cd %1%2 && find . -name __pycache__ -prune -o -type f -exec cksum {} + -o -print | sort"_s.arg(
        bobsEnvironments, name));
}

QString differenceOf(const QString &before, const QString &after)
{
    return runProgram("diff", {writeFile("before", before.toUtf8()), writeFile("after", after.toUtf8())})
        .standardOutput;
}

} // namespace

// With the real micromamba, which only a real Lmod module provides.
class LiveBuildTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpToyChannel();
        shell("install -D /cache/conda/micromamba /opt/mamba/bin/micromamba");
        writeFile("/opt/site/modules/micromamba/2", "#%Module\nprepend-path PATH /opt/mamba/bin\n");
    }

    void listsRealModules()
    {
        QCOMPARE(fetch(open("bob@test")->modules()).filter(QRegularExpression("cuda|mamba")),
                 QStringList({"cuda/12.4.1", "micromamba/2"}));
    }

    void theWizardBuildsARecipeInAPathWithSpacesAndProvesItOnAGpu()
    {
        Screen screen;
        screen.connectTo("bob@test");
        screen.click("newEnvironment");
        screen.choose("recipe", "pytorch");
        screen.click("moreOptions");
        screen.fill("channel", toyChannels.join(u' '));
        screen.fill("prefix", "/projects/alpha/my envs/it's mine");
        screen.click("check");
        screen.waitFor("pytorch | 1 | ");
        VERIFY_CONTAINS(screen.text(), "Your project's quota: 20 GB left");
        QCOMPARE(shell("ls -A /projects/alpha"), "");
        screen.click("run");
        screen.waitFor("The environment is ready.");
        VERIFY_CONTAINS(screen.text(), "PyTorch 0.1");
        screen.click("testOnGpu");
        screen.click("run");
        screen.waitFor("PyTorch sees GPU 0");

        screen.goTo("Environments");
        screen.waitFor(" MB | ");
        screen.waitFor("pytorch | 1 | cuda_0");
        screen.pick("moreActions", "Delete");
        screen.click("confirm");
        screen.waitFor("No conda environments yet");
        QCOMPARE(shell("ls -A '/projects/alpha/my envs'"), ".conda-cache");
    }

    void aBuildOutlivesItsConnectionAndItsLogReturns()
    {
        {
            const auto cluster = openWithChoices("bob@test");
            const auto build = startSlowBuild(*cluster, toyForm("survivor", {"slow"}));
            cutConnectionsOf("bob");
            waitUntil([&cluster] { return !cluster->isOnline(); }, "the connection to drop");
        }
        Screen screen;
        screen.connectTo("bob@test");
        screen.goTo("Environments");
        screen.selectRow(bobsEnvironments + "survivor"_L1);
        screen.click("showBuild");
        screen.waitFor("Step 1 of 2: install python, slow. It continues");
        QFile::remove(slowSwitch);
        screen.waitFor("The environment is ready.");
        QCOMPARE(shell("ls -A "_L1 + bobsEnvironments), ".conda-cache\nsurvivor");
    }

    void aCancelledBuildStopsAndResumes()
    {
        const EnvironmentForm form = toyForm("paused", {"slow"});
        {
            const auto cluster = openWithChoices("bob@test");
            const auto build = startSlowBuild(*cluster, form);
            QCOMPARE(stateOf(*cluster, "paused"), Environment::State::Building);
            build->cancel();
            QVERIFY(!outcomeOf(*build) && build->wasCancelled());
            QCOMPARE(stateOf(*cluster, "paused"), Environment::State::Unfinished);
        }
        waitForNoProcesses("bob");
        QFile::remove(slowSwitch);
        Screen screen;
        screen.connectTo("bob@test");
        screen.goTo("Environments");
        screen.selectRow(bobsEnvironments + "paused"_L1);
        screen.click("showBuild");
        screen.waitFor("The build was stopped");
        screen.click("run");
        screen.waitFor("The environment is ready.");
        VERIFY_CONTAINS(screen.text(), "Going on with the unfinished");
        QVERIFY(QFile::exists(bobsEnvironments + "paused/conda-meta/slow-1-0.json"_L1));
    }

    void aCancelledAdditionIsUndone()
    {
        const auto cluster = openWithChoices("bob@test");
        QCOMPARE(errorText(buildForm(*cluster, toyForm("plain"))), "");
        EnvironmentForm form = toyForm("plain", {"careless", "slow"});
        form.extend = true;
        const auto build = startSlowBuild(*cluster, form);
        build->cancel();
        VERIFY_CONTAINS(errorOf(outcomeOf(*build)), "as it was before");
        QCOMPARE(shell(u"cd %1plain; find . -name '*careless*' -o -name '*slow-*'; bin/python -c 'print(1)'"_s.arg(
                     bobsEnvironments)),
                 "1");
    }

    void aFailedAdditionKeepsWhatWasSavedMeanwhile()
    {
        const auto cluster = openWithChoices("bob@test");
        QCOMPARE(errorText(buildForm(*cluster, toyForm("busy", {"middle=1"}))), "");
        const QString enter = u"cd %1busy && "_s.arg(bobsEnvironments);
        asUser("bob", enter + "echo draft >notes"_L1);
        const QString before = contentsOf("busy");
        const QString folder = asUser("bob", enter + "stat -c %i ."_L1);

        const auto build =
            startSlowBuild(*cluster, additionTo("busy", {"middle=2", "careless", "slow"}, absentFromPip));
        const QString mine = "results/1 etc/conda/activate.d/mine.sh bin/mine lib/python3.12/site-packages/mine.py";
        asUser("bob", enter
                          + u"mkdir -p results etc/conda/activate.d && echo '# mine' | tee %1 && echo final >new && "
                            "mv new notes"_s.arg(mine));
        QFile::remove(slowSwitch);
        VERIFY_CONTAINS(errorOf(outcomeOf(*build)), "as it was before");

        QCOMPARE(asUser("bob", enter + u"cat notes %1 | uniq -c | xargs"_s.arg(mine)), "1 final 4 # mine");
        // A job that works in that folder is still in it.
        QCOMPARE(asUser("bob", enter + "stat -c %i ."_L1), folder);
        asUser("bob", enter + u"echo draft >notes && rm %1 && rmdir results etc/conda/activate.d"_s.arg(mine));
        QCOMPARE(differenceOf(before, contentsOf("busy")), "");
    }

    void whatWasInstalledOrEditedDuringAFailedAdditionIsSetAside()
    {
        const auto cluster = openWithChoices("bob@test");
        QCOMPARE(errorText(buildForm(*cluster, toyForm("shared"))), "");
        const QString before = contentsOf("shared");
        EnvironmentPlan plan = planEnvironment(additionTo("shared", {"numpy", "careless"}), cluster->choices());
        // What the user does meanwhile, at a known point of the build.
        plan.command.input.replace(lastCheck, R"(cd "$prefix"
            bin/python -m pip install -i file:///opt/toy/pip wheelie
            echo '# my fix' >>lib/python3.12/site-packages/wheelie.py
            echo '# my fix' >new && mv new share/numpy
            exit 1
        )");
        EnvironmentBuild build(*cluster, plan);
        VERIFY_CONTAINS(errorOf(outcomeOf(build)), "shared.set-aside-");
        QCOMPARE(differenceOf(before, contentsOf("shared")), "");
        const QString enter = u"cd %1shared.set-aside-* && "_s.arg(bobsEnvironments);
        QCOMPARE(
            shell(enter + "grep -rl 'my fix' | sort; find . -name RECORD -printf %f -o -name '*careless*' -print"_L1),
            "lib/python3.12/site-packages/wheelie.py\nshare/numpy\nRECORD");

        shell(u"rm -r %1shared.set-aside-*"_s.arg(bobsEnvironments));
        plan = planEnvironment(additionTo("shared", {"numpy"}), cluster->choices());
        plan.command.input.replace(lastCheck,
                                   R"("$conda" install -y -p "$prefix" careless "${channel_options[@]}"; exit 1;)");
        EnvironmentBuild withConda(*cluster, plan);
        QVERIFY(!outcomeOf(withConda));
        QCOMPARE(differenceOf(before, contentsOf("shared")), "");
        QCOMPARE(shell(enter + "ls etc/conda/activate.d"_L1), "careless.sh");
    }

    void aCheckDoesNotWaitForAScriptThatIsRunByHand()
    {
        const auto cluster = openWithChoices("bob@test");
        const QString work = bobsEnvironments + ".shared.cloister-build"_L1;
        asUser("bob", u"mkdir %1 && touch %1/lock"_s.arg(work));
        QProcess holder;
        holder.start("flock", {work + "/lock"_L1, "sh", "-c", "echo held; cat"});
        QVERIFY(holder.waitForReadyRead());
        const auto report = checkForm(*cluster, planEnvironment(additionTo("shared", {"numpy"}), cluster->choices()));
        holder.closeWriteChannel();
        holder.waitForFinished();
        shell("rm -r "_L1 + work);
        VERIFY_CONTAINS(errorOf(report), "A different build");
    }

    void listingClearsTheSecretsOfACancelledJobAndOldLogs()
    {
        const QString work = bobsEnvironments + ".shared.cloister-build"_L1;
        const QString log = "/users/bob/.cache/cloister/build-logs/old";
        asUser("bob", u"install -D /dev/null %2 && touch -d '8 days ago' %2 && mkdir -p %1/build-1 && cd %1 && "
                      "ln -s build-1 running && cd build-1 && touch secrets && "
                      "sbatch --parsable --hold -A alpha --wrap true >job"_s.arg(work, log));
        const QString secrets = work + "/build-1/secrets"_L1;
        fetch(open("bob@test")->environments());
        QVERIFY(QFile::exists(secrets) && !QFile::exists(log));
        shell(u"scancel $(cat %1/build-1/job)"_s.arg(work));
        fetch(open("bob@test")->environments());
        QVERIFY(!QFile::exists(secrets));
        shell("rm -r "_L1 + work);
    }

    void whatPipReplacedComesBack()
    {
        const auto cluster = openWithChoices("bob@test");
        const QString index = "--index-url file:///opt/toy/pip";
        QCOMPARE(errorText(buildForm(*cluster, additionTo("busy", {}, {index, "wheelie==1.0"}))), "");
        const QString before = contentsOf("busy");
        // It takes the place of 1.0. Then the script ends early, as a package's activation script can make it.
        EnvironmentPlan plan = planEnvironment(additionTo("busy", {}, {index, "wheelie==0.9"}), cluster->choices());
        plan.command.input.replace(lastCheck, "exit 0");
        EnvironmentBuild build(*cluster, plan);
        QString log;
        VERIFY_CONTAINS(errorOf(outcomeOf(build, &log)), "as it was before");
        VERIFY_CONTAINS(log, "Successfully installed wheelie-0.9");
        QVERIFY2(!log.contains("set-aside"_L1), qPrintable(log));
        QCOMPARE(differenceOf(before, contentsOf("busy")), "");
    }

    void whatPipLeftHalfInstalledIsSetAside()
    {
        const QString before = contentsOf("busy");
        const EnvironmentForm form = additionTo("busy", {}, {"--index-url file:///opt/toy/pip", "clumsy"});
        VERIFY_CONTAINS(errorOf(buildForm(*openWithChoices("bob@test"), form)), "busy.set-aside-");
        QCOMPARE(differenceOf(before, contentsOf("busy")), "");
        QCOMPARE(shell(u"find %1busy.set-aside-* -type f -printf %f"_s.arg(bobsEnvironments)), "first.py");
    }

    void pipGetsEverySecretButNotOnACommandLine()
    {
        const PrivateServer server("open/sesame77");
        const auto tidy = qScopeGuard([] { QFile::remove("/users/bob/.netrc"); });
        asUser("bob", "echo 'machine other.example login me password two words' >.netrc");
        const auto cluster = openWithChoices("bob@test");
        const QString wrong = "--extra-index-url http://ada:wrong@127.0.0.1:8123/pip";
        const QList<QStringList> requests{
            {"--index-url http://ada:open/sesame77@127.0.0.1:8123/pip", "wheelie==0.9"},
            {"--index-url http://127.0.0.1:8123/t/opensesame77/pip", "wheelie==1.0"},
            {"--index-url file:///opt/none", "--extra-index-url http://127.0.0.1:8123/t/opensesame77/pip",
             "wheelie==0.9"},
            {"--index-url http://bob:other@127.0.0.1:8123/none",
             "--extra-index-url http://ada:open%2Fsesame77@127.0.0.1:8123/pip", "wheelie==1.0"},
            {"--index-url http://bob:other@127.0.0.1:8123/none",
             "git+http://ada:open%2Fsesame77@127.0.0.1:8123/cloned.git"}};
        for (const QStringList &request : requests) {
            const EnvironmentForm form = additionTo("shared", {}, request);
            QVERIFY(!planEnvironment(form, cluster->choices()).script.contains("sesame77"_L1));
            QCOMPARE(errorText(buildForm(*cluster, form)), "");
        }
        VERIFY_CONTAINS(server.seenByPs(), "git clone");
        QVERIFY(!server.seenByPs().contains("sesame77"_L1));

        const QString refusal =
            errorOf(buildForm(*cluster, additionTo("shared", {}, {"--index-url file:///opt/none", wrong, "absent"})));
        VERIFY_CONTAINS(refusal, "An index needs a login");
        QVERIFY2(!refusal.contains("Traceback"_L1) && !refusal.contains("auth login"_L1), qPrintable(refusal));
    }

    void aDifferentAdditionIsRefusedDuringABuildAndTheSameOneJoinsIt()
    {
        const auto cluster = openWithChoices("bob@test");
        const EnvironmentForm form = additionTo("busy", {"slow"}, absentFromPip);
        const auto first = startSlowBuild(*cluster, form);
        EnvironmentBuild different(*cluster, planEnvironment(additionTo("busy", {"numpy"}), cluster->choices()));
        VERIFY_CONTAINS(errorOf(outcomeOf(different)), "A different build");
        QVERIFY(checkForm(*cluster, planEnvironment(form, cluster->choices())));
        for (const QString &action : {u"--check"_s, u"--run"_s}) {
            const Output refused =
                runCloister({"env", "bob@test", "--name", "busy", "--add", "--package", "numpy", action});
            QVERIFY(!refused.exit.succeeded() && !refused.standardError.contains("continues"_L1));
            QCOMPARE(refused.standardError.count("under way"_L1), 1);
        }

        EnvironmentBuild same(*cluster, planEnvironment(form, cluster->choices()));
        QSignalSpy log(&same, &EnvironmentBuild::logged);
        waitUntil([&log] { return !log.isEmpty(); }, "it to join");
        same.cancel();
        VERIFY_CONTAINS(errorOf(outcomeOf(*first)), "The build was stopped");
    }

    void aFollowerThatComesBackLearnsHowItsOwnBuildEnded()
    {
        const auto cluster = openWithChoices("bob@test");
        const auto first = startSlowBuild(*cluster, additionTo("busy", {"slow"}, absentFromPip));
        EnvironmentBuild second(*cluster, bobsEnvironments + "busy"_L1);
        QSignalSpy log(&second, &EnvironmentBuild::logged);
        waitUntil([&log] { return !log.isEmpty(); }, "it to join");
        const QString follower = newestFollower();
        shell("kill -STOP "_L1 + follower);

        QFile::remove(slowSwitch);
        VERIFY_CONTAINS(errorOf(outcomeOf(*first)), "pip has no such package");
        EnvironmentBuild late(*cluster, bobsEnvironments + "busy"_L1);
        VERIFY_CONTAINS(errorOf(outcomeOf(late)), "pip has no such package");
        QCOMPARE(errorText(buildForm(*cluster, additionTo("busy", {"numpy"}))), "");
        shell("kill -CONT "_L1 + follower);
        VERIFY_CONTAINS(errorOf(outcomeOf(second)), "pip has no such package");
    }

    void aFailedBuildKeepsAFileThatWasSavedInItsFolder()
    {
        const auto cluster = openWithChoices("bob@test");
        const QString prefix = bobsEnvironments + "early"_L1;
        asUser("bob", u"mkdir %1 && touch %1/{.cloister-unfinished,notes}"_s.arg(prefix));
        QVERIFY(!buildForm(*cluster, toyForm("early", {"absent"})));
        QVERIFY(QFile::exists(prefix + "/notes"_L1));
        const EnvironmentForm addition = additionTo("early", {"numpy"});
        VERIFY_CONTAINS(errorOf(checkForm(*cluster, planEnvironment(addition, cluster->choices()))), "is unfinished");
        VERIFY_CONTAINS(errorOf(buildForm(*cluster, addition)), "is unfinished");
    }

    void aBuildThatTheFirstReleaseLeftUnfinishedResumes()
    {
        const auto cluster = openWithChoices("bob@test");
        const QString prefix = bobsEnvironments + "older"_L1;
        const QString script =
            writeFile("/tmp/older", planEnvironment(toyForm("older"), cluster->choices()).command.input);
        asUser("bob", u"cd %1 && mkdir older .older.cloister-build && touch older/.cloister-unfinished && cd "
                      ".older.cloister-build && cp %2 script && echo Stopped >log && touch submitter ended-143"_s.arg(
                          bobsEnvironments, script));
        EnvironmentBuild shown(*cluster, prefix);
        VERIFY_CONTAINS(errorOf(outcomeOf(shown)), "The build was stopped");
        EnvironmentBuild resumed(*cluster, planResumption(prefix));
        QCOMPARE(errorText(outcomeOf(resumed)), "");
        QVERIFY(!QFile::exists(bobsEnvironments + ".older.cloister-build"_L1));
    }

    void aBuildWhoseNodeStoppedHoldsUpNoOther()
    {
        asUser("bob", u"cd %1 && mkdir -p .older.cloister-build/build-1 && cd .older.cloister-build && ln -s build-1 "
                      "running && touch build-1/log && touch -d yesterday build-1"_s.arg(bobsEnvironments));
        QCOMPARE(errorText(buildForm(*openWithChoices("bob@test"), additionTo("older", {"numpy"}))), "");
        QVERIFY(QFile::exists(bobsEnvironments + "older/share/numpy"_L1));
    }

    void afterAKilledAdditionNothingIsRolledBackOrLostUnasked()
    {
        const auto cluster = openWithChoices("bob@test");
        const QString leaveBackup =
            u"cd %1 && mkdir -p .plain.cloister-build && cp -al plain .plain.cloister-build/backup && touch plain/"_s
                .arg(bobsEnvironments);
        asUser("bob", leaveBackup + "later"_L1);
        QCOMPARE(stateOf(*cluster, "plain"), Environment::State::Interrupted);
        EnvironmentForm form = toyForm("plain", {"numpy"});
        form.extend = true;
        QCOMPARE(errorText(buildForm(*cluster, form)), "");
        asUser("bob", leaveBackup + "latest"_L1);
        QCOMPARE(errorText(doChange(*cluster, restoreEnvironment({.prefix = bobsEnvironments + "plain"_L1}))), "");
        QCOMPARE(shell(u"cd %1 && LC_ALL=C ls -d plain*/late* plain.b*"_s.arg(bobsEnvironments)),
                 "plain.before-interruption\nplain.interrupted/later\nplain.interrupted/latest\nplain/later");
    }

    void aFullDiskIsNamedAndTheBuildResumesOnceThereIsRoom()
    {
        shell("mkdir /opt/small && mount -t tmpfs -o size=100M,mode=1777 tmpfs /opt/small");
        const auto cluster = openWithChoices("bob@test");
        EnvironmentForm form = toyForm("tight");
        form.prefix = "/opt/small/a tight one";
        VERIFY_CONTAINS(valueOf(checkForm(*cluster, planEnvironment(form, cluster->choices()))).warnings.value(0),
                        "It may not fit");
        VERIFY_CONTAINS(errorOf(buildForm(*cluster, form)), "The disk or your quota is full");
        shell("mount -o remount,size=2G /opt/small");
        QCOMPARE(errorText(buildForm(*cluster, form)), "");
    }

    void anAdditionIsUndoneOnAFullDisk()
    {
        const auto cluster = openWithChoices("bob@test");
        EnvironmentForm form = additionTo("tight", {"careless", "slow"}, absentFromPip);
        form.prefix = "/opt/small/a tight one";
        const QString listing = "cd /opt/small/a* && find . -name __pycache__ -prune -o -print | sort";
        const QString before = shell(listing);
        const auto build = startSlowBuild(*cluster, form);
        shell("mount -o remount,size=$(df --output=used /opt/small | tail -n 1 | tr -d ' ')k /opt/small");
        QFile::remove(slowSwitch);
        QVERIFY(!outcomeOf(*build));
        QCOMPARE(differenceOf(before, shell(listing)), "");
        QCOMPARE(shell("ls -A /opt/small"), ".conda-cache\na tight one");
    }

    void anotherArchitectureIsBuiltInAJobWhoseNodeMayHaveNoNetwork()
    {
        writeFile(
            "/opt/site/bin/uname",
            "#!/bin/sh\nif [ \"$1$(hostname)\" = -mlogin1 ]; then echo ppc64le; else exec /usr/bin/uname \"$@\"; fi\n");
        const auto restore = qScopeGuard([] { QFile::remove("/opt/site/bin/uname"); });
        const auto cluster = openWithChoices("bob@test");
        EnvironmentForm form = toyForm("remote");
        form.channels = {"http://127.0.0.1:9/unreachable"};
        VERIFY_CONTAINS(errorOf(buildForm(*cluster, form)), "could not be reached over the network");
        QCOMPARE(errorText(buildForm(*cluster, toyForm("remote"))), "");
        QCOMPARE(shell("squeue -h -t all -n cloister-environment -o %P"), "gpu\ngpu");
    }

    void deletingRefusesAllButTheUsersOwnEnvironments()
    {
        asUser("ada",
               "mkdir -p /tmp/adas/conda-meta && touch /tmp/adas/conda-meta/history && chmod -R a+rwX /tmp/adas");
        asUser(
            "bob",
            u"mkdir -p data conda-meta base/{condabin,conda-meta} && touch {.,base}/conda-meta/history && ln -s %1plain link"_s
                .arg(bobsEnvironments));
        asUser("bob", "mkdir -p outer/{,inner/}conda-meta && touch outer/{,inner/}conda-meta/history");
        const auto cluster = open("bob@test");
        const QMap<QString, QString> refusals{{"/users/bob/outer", "holds another environment"},
                                              {"/users/bob/data", "not a conda environment"},
                                              {"/tmp/adas", "not yours"},
                                              {"/users/bob", "home folder"},
                                              {"/users/bob/base", "conda's own"},
                                              {"/users/bob/link", "is a link"}};
        for (const auto &[prefix, why] : refusals.asKeyValueRange()) {
            VERIFY_CONTAINS(errorOf(doChange(*cluster, deleteEnvironment({.prefix = prefix}))), why);
            QVERIFY(QFile::exists(prefix));
        }
    }

    void aKernelIsRegisteredAndGoesWithItsEnvironment()
    {
        const auto cluster = openWithChoices("bob@test");
        EnvironmentForm form = toyForm("lab");
        form.recipe = "jupyterlab";
        const EnvironmentReport estimate = valueOf(checkForm(*cluster, planEnvironment(form, cluster->choices())));
        QCOMPARE(errorText(buildForm(*cluster, form)), "");
        const Environment lab = findBy(fetch(cluster->environments()), &Environment::name, "lab");
        QCOMPARE(lab.packageCount, estimate.packages.size());
        QVERIFY(lab.hasKernel && doChange(*cluster, registerKernel(lab)));
        VERIFY_CONTAINS(asUser("bob", lab.prefix + "/bin/jupyter kernelspec list"_L1), "/kernels/lab-");
        QVERIFY(doChange(*cluster, deleteEnvironment(lab)));
        QCOMPARE(asUser("bob", "ls .local/share/jupyter/kernels"), "");
    }

    void theProjectLineCanBeSetAgainAndAgain()
    {
        const auto cluster = open("bob@test");
        asUser("bob", "printf 'no newline' >.bashrc");
        QVERIFY(doChange(*cluster, exportProject("alpha")) && doChange(*cluster, exportProject("beta")));
        QCOMPARE(readText("/users/bob/.bashrc"), "no newline\nexport PROJECT=beta # set by Cloister\n");
    }
};

CLOISTER_ADD_TEST(LiveBuildTest)
#include "LiveBuildTest.moc"
