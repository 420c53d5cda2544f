#include "base/Text.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

constexpr int ipusPerMachine = 4;

struct SimIpuPartition
{
    QString name;
    int firstMachine = 0;
    int size = 0;

    QString machineOf(int id) const { return u"10.1.5.%1"_s.arg(firstMachine + id / ipusPerMachine); }
};

// The first is the user's.
const QList<SimIpuPartition> ipuPartitions{{"research", 1, 8}, {"language", 3, 4}, {"course", 4, 4}};

struct SimAttachment
{
    QString user;
    QString command;
    int pid = 0;
    int load = 0;
};

std::optional<SimAttachment> attachmentAt(const SimIpuPartition &partition, int id, qint64 time)
{
    if (partition.name == u"research" && id < 2)
        return SimAttachment{demoUser, "python train.py", 205698, 88};
    if (partition.name == u"research" && id < 4)
        return SimAttachment{"user03", "python gnn.py", 198220, 61};
    if (partition.name == u"language")
        return SimAttachment{"user08", "python bert.py", 177873, 95};
    // A student comes and goes.
    if (partition.name == u"course" && id == 0 && time / 300 % 2 == 0)
        return SimAttachment{"user11", "python mnist.py", 210044, 30};
    return std::nullopt;
}

int placeOf(int id)
{
    return ipusPerMachine - 1 - id % ipusPerMachine;
}

// Two IPUs share a board, and its power.
QString boardPower(int id, int load, qint64 time)
{
    return u"%1 W"_s.arg(simReading({}, id / 2 * 2, load, time).power, 0, 'f', 1);
}

// A rule above and below each group of rows. A group of one cell is a title.
QString boxedTable(const QList<int> &widths, const QList<QList<QStringList>> &groups)
{
    QString rule = "+";
    for (const int width : widths)
        rule += QString(width, u'-') + u'+';
    QString text = rule + u'\n';
    for (const QList<QStringList> &rows : groups) {
        for (const QStringList &row : rows) {
            for (qsizetype i = 0; i < row.size(); ++i) {
                const qsizetype width = row.size() == 1 ? rule.size() - 2 : widths[i];
                text += u'|' + row[i].rightJustified((width + row[i].size()) / 2).leftJustified(width);
            }
            text += "|\n"_L1;
        }
        text += rule + u'\n';
    }
    return text;
}

QString monitorTables(const SimIpuPartition &partition, qint64 time)
{
    QList<QStringList> cards;
    QList<QStringList> processes;
    for (int id = 0; id < partition.size; ++id) {
        cards << QStringList{
            partition.machineOf(id),
            u"00%1.000%2.8210521"_s.arg(60 + partition.firstMachine + id / ipusPerMachine).arg(placeOf(id) / 2 + 1),
            "2.6.0",
            "M2000",
            QString::number(id),
            QString::number(placeOf(id)),
            "DNC"};
        if (const auto attached = attachmentAt(partition, id, time)) {
            const int heat = simReading({}, id, attached->load, time).temperature;
            processes << QStringList{QString::number(attached->pid),
                                     attached->command,
                                     attached->user,
                                     QString::number(id),
                                     "1330MHz",
                                     u"%1.0 C"_s.arg(heat),
                                     id % 2 == 0 ? u"%1.0 C"_s.arg(heat - 9) : QString(),
                                     id % 2 == 0 ? boardPower(id, attached->load, time) : QString()};
        }
    }
    const auto title = [](const QString &text) { return QList<QStringList>{QStringList{text}}; };
    const bool isCurrent = partition.name == ipuPartitions.first().name;
    const QString text =
        boxedTable({13, 20, 10, 8, 5, 6, 10},
                   {title(u"Partition: %1%2 has %3 reconfigurable IPUs"_s.arg(
                        partition.name, isCurrent ? " [active]"_L1 : ""_L1, QString::number(partition.size))),
                    {QStringList{"IPU-M", "Serial", "IPU-M SW", "Type", "ID", "IPU#", "Routing"}},
                    cards});
    if (processes.isEmpty())
        return text + boxedTable({78}, {title("No attached processes in partition "_L1 + partition.name)});
    return text
           + boxedTable({8, 17, 8, 4, 9, 8, 8, 9},
                        {title("Attached processes in partition "_L1 + partition.name),
                         {QStringList{"PID", "Command", "User", "ID", "Clock", "Temp", "Temp", "Power"}},
                         processes});
}

QString deviceInfo(const SimIpuPartition &partition, int id, qint64 time)
{
    const auto attached = attachmentAt(partition, id, time);
    const SimReading now = simReading({}, id, attached ? attached->load : 0, time);
    QString text = u"Device Info:\n  id: %1\n  target: Fabric\n  board type: M2000\n  board ipu index: %2\n"
                   "  hexoatt active size (bytes): %3\n  hexoatt total size (bytes): 34082914304\n  ipu power: N/A\n"
                   "  ipu utilisation: %4.00%\n  ipuof host: %5\n  ipuof partition id: %6\n"_s.arg(id)
                       .arg(placeOf(id))
                       .arg(now.memoryUsed * MiB / 4)
                       .arg(now.utilisation)
                       .arg(partition.machineOf(id), partition.name);
    if (!attached)
        return text + "  average die temp: N/A\n  total board power: N/A\n"_L1;
    return text
           + u"  average die temp: %1.0 C\n  total board power: %2\n  user name: %3\n  user process id: %4\n"_s
                 .arg(now.temperature)
                 .arg(boardPower(id, attached->load, time), attached->user)
                 .arg(attached->pid);
}

} // namespace

Simulation startingPod()
{
    const QString sdk = demoHome + "/poplar/poplar_sdk-ubuntu_20_04-3.3.0+1403-208993bbb7"_L1;
    return {.files = sdkFiles(sdk, "poptorch")
                     + QList<SimFile>{{demoHome + "/.cache/pip/http-v2/torch.body"_L1, 1900 * MiB, 1200},
                                      {demoHome + "/graphs/executable-cache/model.popef"_L1, 3100 * MiB, 14},
                                      {demoHome + "/train.py"_L1, 5120},
                                      {"/localdata/ada/data/molecules.npz", 84 * GiB}},
            .isPod = true};
}

std::optional<Output> answerPod(const Simulation &simulation, const Command &command)
{
    if (command.program == u"identity")
        return Output{
            u"@@ user\n%1\n@@ home\n%2\n@@ groups\n%1 ipugroup\n@@ host\n%3\n@@ arch\nx86_64\n@@ vipu\n@@ ipu-settings\n"_s
                .arg(demoUser, demoHome, podHost)};
    if (command.program == u"host-load")
        return Output{
            u"@@ uptime\n11.40 10.92 9.75 9/2210 91733\n@@ cpus\n96\n@@ memory\nMemTotal: 536870912 kB\n"
            "@@ who\n%1 pts/0\nuser03 pts/1\nuser08 pts/2\n%2"_s.arg(demoUser, podSections(simulation.phase()))};
    if (command.program == u"ipu-pod")
        return Output{u"@@ pod\n@@ vipu\n%1@@ gc-info\n%2@@ gc-monitor\n%3"_s.arg(vipuPartitions(), gcInfoList(),
                                                                                  gcMonitor(simulation.phase(), true))};
    if (command.program == u"list-modules")
        return Output();
    return std::nullopt;
}

QString podSections(qint64 time)
{
    QString text = "@@ graphcore devices\n";
    for (int id = 0; id < ipuPartitions.first().size; ++id)
        text += deviceInfo(ipuPartitions.first(), id, time);
    return text + "@@ graphcore table\n"_L1 + gcMonitor(time, false);
}

QString vipuPartitions()
{
    const QString rule = QString(78, u'-') + u'\n';
    QString text = " Partition | Cluster | ILDs | GW Routing | ILD Routing | Size | GCDs | State\n"_L1 + rule;
    for (const SimIpuPartition &partition : ipuPartitions)
        text += u" %1 | pod16   | 1    | DEFAULT    | DNC         | %2 | 1    | ACTIVE\n"_s.arg(partition.name, -9)
                    .arg(partition.size, -4);
    return text + rule;
}

QString gcInfoList()
{
    const SimIpuPartition &partition = ipuPartitions.first();
    QString text = u"Graphcore device listing:\nPartition: %1 [active]\n"_s.arg(partition.name);
    for (int id = 0; id < partition.size; ++id)
        text += u"-+- Id: [%1], target: [Fabric], IPU-M host: [%2], IPU#: [%3]\n"_s.arg(id)
                    .arg(partition.machineOf(id))
                    .arg(placeOf(id));
    return text;
}

QString gcMonitor(qint64 time, bool allPartitions)
{
    QString text;
    for (const SimIpuPartition &partition : allPartitions ? ipuPartitions : ipuPartitions.first(1))
        text += monitorTables(partition, time);
    return text;
}

} // namespace cloister::demo
