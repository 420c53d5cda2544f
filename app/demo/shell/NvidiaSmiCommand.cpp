#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

struct ShownGpu
{
    QString model;
    QString uuid;
    SimReading now;
};

// A job sees only its own, numbered from zero.
QList<ShownGpu> shownGpus(const Call &call)
{
    const SimJob *job = call.job();
    const SimDevices devices = gpusOf(call.simulation, call.session.node, job);
    QList<ShownGpu> gpus;
    for (const int index : job ? job->placement.value(call.session.node) : QList{0, 1, 2, 3})
        gpus << ShownGpu{devices.model, devices.uuid(index),
                         simReading(devices.model, index, devices.loads.value(index), devices.time)};
    return gpus;
}

QString smiTable(const Call &call, const QList<ShownGpu> &gpus)
{
    const auto wide = [](const QString &text) { return u"| %1 |\n"_s.arg(text.leftJustified(75)); };
    const auto cells = [](const QString &first, const QString &second, const QString &third) {
        return u"| %1 | %2 | %3 |\n"_s.arg(first.leftJustified(32), second.rightJustified(20),
                                           third.rightJustified(17));
    };
    const auto rule = [](QChar c, QChar edge, bool isDivided) {
        return edge + QStringList{QString(34, c), QString(22, c), QString(19, c)}.join(isDivided ? u'+' : c) + edge
               + u'\n';
    };
    QString text = dateText(call.simulation) + u'\n' + rule(u'-', u'+', false)
                   + wide("NVIDIA-SMI 550.54.15    Driver Version: 550.54.15    CUDA Version: 12.4")
                   + rule(u'-', u'|', true) + cells("GPU  Name", "Bus-Id        Disp.A", "Uncorr. ECC")
                   + cells("Fan  Temp  Perf    Pwr:Usage/Cap", "Memory-Usage", "GPU-Util  Compute")
                   + rule(u'=', u'|', true);
    QString processes;
    for (int index = 0; index < gpus.size(); ++index) {
        const SimReading &now = gpus[index].now;
        text +=
            cells(u"%1  %2"_s.arg(index, 3).arg(gpus[index].model), u"00000004:0%1:00.0 Off"_s.arg(4 + index), "0")
            + cells(u"N/A  %1C    P0    %2W / %3W"_s.arg(now.temperature, 3)
                        .arg(qRound(now.power), 5)
                        .arg(now.powerLimit, 3),
                    u"%1MiB / %2MiB"_s.arg(now.memoryUsed).arg(now.memoryTotal), u"%1%  Default"_s.arg(now.utilisation))
            + rule(u'-', u'+', true);
        if (now.memoryUsed > 0)
            processes +=
                wide(u"%1    %2      C   python %3MiB"_s.arg(index, 4).arg(48210 + index).arg(now.memoryUsed, 42));
    }
    return text + u'\n' + rule(u'-', u'+', false) + wide("Processes:")
           + wide(" GPU      PID   Type   Process name"_L1 + u"GPU Memory Usage"_s.rightJustified(40))
           + rule(u'=', u'|', false) + (processes.isEmpty() ? wide(" No running processes found") : processes)
           + rule(u'-', u'+', false);
}

// Each with its unit, if it has one.
QHash<QString, std::pair<QString, QString>> smiFields(const ShownGpu &gpu, int index)
{
    const auto amount = [](int value, const QString &unit) { return std::pair(QString::number(value), unit); };
    return {{"index", amount(index, {})},
            {"name", {gpu.model, {}}},
            {"uuid", {gpu.uuid, {}}},
            {"driver_version", {"550.54.15", {}}},
            {"utilization.gpu", amount(gpu.now.utilisation, "%")},
            {"memory.used", amount(gpu.now.memoryUsed, "MiB")},
            {"memory.free", amount(gpu.now.memoryTotal - gpu.now.memoryUsed, "MiB")},
            {"memory.total", amount(gpu.now.memoryTotal, "MiB")},
            {"temperature.gpu", amount(gpu.now.temperature, {})},
            {"power.draw", {QString::number(gpu.now.power, 'f', 2), "W"}}};
}

Output smiQuery(const Options &options, const QList<ShownGpu> &gpus)
{
    const QStringList format = options["format"].split(u',');
    if (!format.contains(u"csv"))
        return toolError("nvidia-smi", "--query-gpu needs --format=csv", 2);
    QString heading;
    QString text;
    for (int index = 0; index < gpus.size(); ++index) {
        const auto fields = smiFields(gpus[index], index);
        QStringList titles;
        QStringList cells;
        for (const QString &name : options["query-gpu"].split(u',')) {
            if (!fields.contains(name))
                return toolError("nvidia-smi", uR"(Field "%1" is not one that the demo knows.)"_s.arg(name), 2);
            const auto [value, unit] = fields[name];
            titles << (unit.isEmpty() ? name : u"%1 [%2]"_s.arg(name, unit));
            cells << (unit.isEmpty() || format.contains(u"nounits") ? value : value + u' ' + unit);
        }
        heading = titles.join(", "_L1) + u'\n';
        text += cells.join(", "_L1) + u'\n';
    }
    return {format.contains(u"noheader") ? text : heading + text};
}

} // namespace

Output nvidiaSmiCommand(Call &call)
{
    const QList<ShownGpu> gpus = shownGpus(call);
    if (gpus.isEmpty())
        return {"No devices were found\n", {}, {.status = 6}};
    if (call.options.has("loop"))
        call.pause.text += "(The demo prints one reading. The GPUs page follows them.)\n"_L1;
    if (call.options.has("query-gpu"))
        return smiQuery(call.options, gpus);
    if (!call.options.has("list-gpus"))
        return {smiTable(call, gpus)};
    QString text;
    for (qsizetype index = 0; index < gpus.size(); ++index)
        text += u"GPU %1: %2 (UUID: %3)\n"_s.arg(QString::number(index), gpus[index].model, gpus[index].uuid);
    return {text};
}

} // namespace cloister::demo
