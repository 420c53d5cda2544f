#include "cluster/tour/TourRun.h"
#include "support/Browser.h"
#include "support/Builds.h"
#include "support/Learner.h"

using namespace cloister;
using namespace cloister::test;

class LiveToursTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void findYourWayAround()
    {
        Screen screen;
        screen.connectTo("ada@test");
        Learner learner(screen);
        learner.start("find-your-way");
        learner.finish();
    }

    void aFirstJobWaitsForItsGpuAndNothingIsDoneUnasked()
    {
        const QString earlier = startJob("ada", "-p infer");
        const QString blocker = startJob("bob", "-N 2 -w gpu[1-2] --gres=gpu:4");
        Screen screen;
        screen.connectTo("ada@test");
        Learner learner(screen);
        learner.start("first-gpu-job");
        learner.goOnTo("Check the partition");
        screen.choose("partition", "gpu");
        learner.goOnTo("Start the job");
        screen.waitFor("Waiting for you to start a job");
        QCOMPARE(shell("squeue -h -u ada -o %i"), earlier);

        learner.act();
        screen.waitFor(" is waiting: ");
        QCOMPARE(learner.title(), "Start the job");
        shell("scancel "_L1 + blocker);
        waitUntil([&learner] { return learner.title() == u"Find your GPU"; }, "the job to be seen running");
        const QString id = shell("squeue -h -u ada -p gpu -t R -o %i");
        screen.waitFor(u"Job %1 is running"_s.arg(id));
        learner.finish();
        QCOMPARE(jobField(id, "State"), "COMPLETED");
        QCOMPARE(jobField(earlier, "State"), "RUNNING");
    }

    void anEnvironmentAndJupyterLab()
    {
        setUpToyChannel();
        asUser("ada", "ln -s /cache/conda/micromamba /run/cluster/switches && echo 'PATH=$PATH:/run/cluster/switches' "
                      ">>.profile");
        Browser browser;
        Screen screen;
        screen.connectTo("ada@test");
        Learner learner(screen);
        learner.start("conda-and-jupyter");
        learner.goOnTo("Build it");
        // This PyTorch is a stand-in, and the rest is conda-forge's.
        screen.click("moreOptions");
        screen.fill("channel", toyChannels.join(u' '));
        learner.act();
        // The stand-in for Lustre has this project over its quota.
        screen.waitFor("That did not work. It may not fit");
        learner.goOnTo("Try the GPU");
        VERIFY_CONTAINS(httpGet(browser.nextAddress()), "<title>JupyterLab");
        VERIFY_CONTAINS(shell("ls /nobackup/projects/alpha/ada/envs/lesson/conda-meta"), "pytorch-1-cuda_0");
        learner.finish();
        QCOMPARE(shell("squeue -h -t R,PD"), "");
    }

    void aBatchJobFailsAndIsMended()
    {
        Screen screen;
        screen.connectTo("bob@test");
        Learner learner(screen);
        learner.start("batch-job");
        learner.goOnTo("Read the log");
        screen.waitFor("AttributeError");
        learner.goOnTo("Check the result");
        screen.waitFor("[GCC");
        learner.finish();
        QCOMPARE(splitWords(shell("squeue -h -t all -u bob -S -i -o %T")).mid(0, 2),
                 QStringList({"COMPLETED", "FAILED"}));
    }
};

CLOISTER_ADD_TEST(LiveToursTest)
#include "LiveToursTest.moc"
