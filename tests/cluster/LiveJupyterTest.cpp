#include "model/Text.h"
#include "support/Browser.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"

#include <QFile>
#include <QFileInfo>
#include <QHostAddress>
#include <QProcess>
#include <QTcpServer>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString notebookEnvironment = "/nobackup/projects/alpha/ada/envs/lab";

// As a browser would: a new kernel by HTTP, then a cell over a WebSocket.
constexpr auto cellRunner = R"py(
import asyncio, json, sys
from tornado import httpclient, websocket
async def main():
    base, token = sys.stdin.read().split("lab?")
    reply = await httpclient.AsyncHTTPClient().fetch(f"{base}api/kernels?{token}", method="POST", body="{}", request_timeout=90)
    kernel = json.loads(reply.body)["id"]
    socket = await websocket.websocket_connect(httpclient.HTTPRequest(f"ws{base[4:]}api/kernels/{kernel}/channels?{token}", request_timeout=90))
    code = "import os; print(6 * 7, os.uname().nodename, os.getcwd(), 'x' * 900_000)"
    await socket.write_message(json.dumps({"channel": "shell", "parent_header": {}, "metadata": {},
        "header": {"msg_id": "1", "msg_type": "execute_request", "session": "s", "version": "5.3"},
        "content": {"code": code, "silent": False}}))
    while (message := json.loads(await socket.read_message()))["msg_type"] != "stream":
        pass
    print(message["content"]["text"][:100])
asyncio.run(main())
)py"_L1;

QString runCell(const QUrl &address)
{
    QProcess client;
    client.start(notebookEnvironment + "/bin/python"_L1, {"-c", cellRunner});
    client.write(address.toEncoded());
    client.closeWriteChannel();
    waitUntil([&client] { return client.state() == QProcess::NotRunning; }, "the cell");
    return QString::fromUtf8(client.readAllStandardOutput() + client.readAllStandardError());
}

} // namespace

class LiveJupyterTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        skipWithoutConda();
        setUpLogin();
        asUser(
            "ada",
            "/cache/conda/micromamba create -qy --no-rc -c file:///cache/conda/channel python -p "_L1
                + notebookEnvironment
                + " && ln -s /cache/conda/micromamba /run/cluster/switches && echo 'PATH=$PATH:/run/cluster/switches' >>.profile"_L1);
    }

    void theWizardAddsJupyterStartsItAndACellRuns()
    {
        Browser browser;
        Screen screen;
        screen.connectTo("ada@test");
        screen.click("startJob");
        screen.click("jupyter");
        screen.waitFor("This environment has no JupyterLab");
        screen.click("envFix");
        screen.click("run");
        screen.waitFor("Add them anyway"); // The stand-in for Lustre has this project over its quota
        screen.click("run");
        screen.click("useEnvironment");
        screen.click("run");

        const QUrl address = browser.nextAddress();
        VERIFY_CONTAINS(runCell(address), "42 gpu1 /nobackup/projects/alpha/ada xxx");
        VERIFY_CONTAINS(httpGet(address.resolved(QUrl("/api/kernels"))), " 403 ");
        QCOMPARE(splitWords(shell(u"ss -Hltnp | grep 'pid=%1,'"_s.arg(QCoreApplication::applicationPid()))).value(3),
                 address.authority());

        const QString token = address.query().section(u'=', 1);
        QCOMPARE(token.size(), 48);
        QCOMPARE(QFileInfo(browser.lastPage.toLocalFile()).permissions() & (QFile::ReadGroup | QFile::ReadOther), 0);
        QVERIFY(!shell("ps -ww -e -o args; scontrol -d show job; scontrol write batch_script $(squeue -h -o %i) -")
                     .contains(token));
        QCOMPARE(runProgram("runuser",
                            {"-u", "bob", "--", "grep", "-rlsF", "--exclude-dir=envs", "-D", "skip", "-f", "-",
                             "/users", "/nobackup", "/tmp", "/var"},
                            token.toUtf8())
                     .standardOutput,
                 "");
        screen.click("activity");
        screen.waitFor("find-notebook");
        QVERIFY(!screen.text().contains(token));

        QVERIFY(!screen.window().close());
        screen.click("keepJobs");
    }

    void afterARestartTheNotebookIsFoundAndReopened()
    {
        Browser browser;
        Screen screen;
        screen.connectTo("ada@test");
        const QUrl address = browser.nextAddress();
        VERIFY_CONTAINS(runCell(address), "42 gpu1");

        cutConnectionsOf("ada");
        screen.waitFor("Cloister keeps trying");
        screen.waitForNo("no longer being updated");
        VERIFY_CONTAINS(httpGet(address), "<title>JupyterLab");
    }

    void anotherUserOnTheNodeGetsTheirOwnEvenIfThePortIsTaken()
    {
        shell("chmod -R a+rX "_L1 + notebookEnvironment);
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress("127.0.1.1"), quint16(20001 + shell("squeue -h -o %i").toInt() + 1)));
        QTcpServer second;
        second.listen(QHostAddress("127.0.1.1"), quint16(squatter.serverPort() + 1));

        QProcess client;
        client.start(CLOISTER_PROGRAM, {"job", "bob@test", "--kind", "jupyter", "--env", notebookEnvironment, "--run"});
        QString printed;
        waitUntil(
            [&] {
                return (printed += QString::fromUtf8(client.readAll())).contains(".html\n"_L1)
                       || client.state() == QProcess::NotRunning;
            },
            "the link");
        const QUrl page(printed.section(u'\n', 1, 1));
        QVERIFY2(page.isLocalFile(), client.readAllStandardError().constData());
        VERIFY_CONTAINS(runCell({readText(page.toLocalFile()).section("url="_L1, 1).section(u'"', 0, 0)}),
                        "42 gpu1 /nobackup/projects/alpha/bob");
        client.terminate();
        client.waitForFinished();
    }

    void aServerThatForbidsForwardingIsNamed()
    {
        const Output output =
            runCloister({"job", "max@test", "--kind", "jupyter", "--env", notebookEnvironment, "--run"});
        VERIFY_CONTAINS(output.standardError, "does not allow port forwarding");
    }

    void nothingIsLeftOnceTheJobsEnd()
    {
        cancelAllJobs();
        waitForNoProcesses("ada");
        QCOMPARE(shell("ls /users/{ada,bob}/.cache/cloister | grep job- || true"), "");
    }
};

CLOISTER_TEST_MAIN(LiveJupyterTest)
#include "LiveJupyterTest.moc"
