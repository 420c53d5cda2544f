#include "cluster/wording/Wording.h"

#include "base/Lists.h"
#include "base/Text.h"

#include <QLocale>

#include <array>

namespace cloister {

namespace {

QString withUnit(const std::optional<double> &value, const QString &unit)
{
    return value ? u"%1 %2"_s.arg(qRound(*value)).arg(unit) : QString(unknownMark);
}

QString ofLimit(const QString &used, const QString &limit)
{
    const bool sameUnit = used.contains(u' ') && used.section(u' ', 1) == limit.section(u' ', 1);
    return Tr::tr("%1 of %2").arg(sameUnit ? used.section(u' ', 0, 0) : used, limit);
}

// Without the program's folder. gc-monitor gives its arguments too, which may be paths.
QString commandText(const DeviceProcess &process)
{
    return process.name.sliced(process.name.section(u' ', 0, 0).lastIndexOf(u'/') + 1);
}

QString processText(const DeviceProcess &process)
{
    if (!process.host.isEmpty())
        return Tr::tr("a program on %1").arg(process.host);
    QStringList facts{process.user, process.pid ? Tr::tr("PID %1").arg(*process.pid) : QString(),
                      process.memoryUsed ? formatSize(*process.memoryUsed) : QString()};
    facts.removeAll(QString());
    return u"%1 (%2)"_s.arg(commandText(process), facts.join(", "_L1)).trimmed();
}

struct LimitWords
{
    QString over;
    QString nearlyOver;
    QString remedy;
};

QString usageWarning(const Usage &usage, const LimitWords &words)
{
    if (usage.graceExpired)
        return Tr::tr("%1, and the grace period has run out, so you can't save files").arg(words.over);
    if (usage.hard && usage.used >= usage.hard)
        return Tr::tr("The limit is reached, so you can't save files. %1").arg(words.remedy);
    if (usage.isOver() && usage.graceLeft)
        return Tr::tr("%1. %2 within %3, or you won't be able to save")
            .arg(words.over, words.remedy, formatDuration(*usage.graceLeft));
    if (usage.isOver())
        return u"%1. %2"_s.arg(words.over, words.remedy);
    if (usage.fraction() >= nearlyFull)
        return words.nearlyOver;
    return usage.unreliable ? Tr::tr("These figures may be wrong, because part of the file system did not answer")
                            : QString();
}

} // namespace

QString sentenceCase(QString words)
{
    words.replace(u'_', u' ');
    return words.left(1).toUpper() + words.mid(1);
}

QString stateWord(const QString &state)
{
    // For lupdate. A state that is not here is shown as the scheduler has it.
    [[maybe_unused]] static constexpr std::array known{
        QT_TRANSLATE_NOOP("State", "Idle"),          QT_TRANSLATE_NOOP("State", "Mixed"),
        QT_TRANSLATE_NOOP("State", "Allocated"),     QT_TRANSLATE_NOOP("State", "Down"),
        QT_TRANSLATE_NOOP("State", "Drained"),       QT_TRANSLATE_NOOP("State", "Draining"),
        QT_TRANSLATE_NOOP("State", "Cordoned"),      QT_TRANSLATE_NOOP("State", "Not responding"),
        QT_TRANSLATE_NOOP("State", "Maintenance"),   QT_TRANSLATE_NOOP("State", "Reserved"),
        QT_TRANSLATE_NOOP("State", "Powered down"),  QT_TRANSLATE_NOOP("State", "Running"),
        QT_TRANSLATE_NOOP("State", "Completing"),    QT_TRANSLATE_NOOP("State", "Completed"),
        QT_TRANSLATE_NOOP("State", "Failed"),        QT_TRANSLATE_NOOP("State", "Cancelled"),
        QT_TRANSLATE_NOOP("State", "Suspended"),     QT_TRANSLATE_NOOP("State", "Preempted"),
        QT_TRANSLATE_NOOP("State", "Out of memory"), QT_TRANSLATE_NOOP("State", "Node fail"),
        QT_TRANSLATE_NOOP("State", "Stopped"),       QT_TRANSLATE_NOOP("State", "Active"),
        QT_TRANSLATE_NOOP("State", "Bound")};
    return state.isEmpty() ? state : QCoreApplication::translate("State", sentenceCase(state).toUtf8().constData());
}

QString percentText(const std::optional<double> &fraction)
{
    return fraction ? withUnit(100 * *fraction, "%") : QString(unknownMark);
}

QString numberText(const std::optional<int> &number)
{
    return number ? QString::number(*number) : QString(unknownMark);
}

QString sizeText(const std::optional<Bytes> &bytes)
{
    return bytes ? formatSize(*bytes) : QString(unknownMark);
}

QString durationText(const std::optional<Seconds> &length)
{
    return length ? formatDuration(*length) : QString(unknownMark);
}

std::optional<int> freeCards(const Node &node)
{
    std::optional<int> free;
    for (const Accelerator &accelerator : node.accelerators) {
        if (accelerator.kind == Accelerator::Kind::Slice)
            continue;
        if (!accelerator.free)
            return std::nullopt;
        free = free.value_or(0) + *accelerator.free;
    }
    return free;
}

QStringList freeNotes(const Accelerator &accelerator)
{
    QList<std::pair<int, QString>> notes;
    for (const auto &[condition, count] : accelerator.conditions.asKeyValueRange())
        notes.emplace_back(count, Tr::tr("%1 free %2").arg(QString::number(count), condition));
    for (const auto &[obstacle, count] : accelerator.obstacles.asKeyValueRange())
        notes.emplace_back(count, Tr::tr("%1 idle, but %2").arg(QString::number(count), obstacle));
    std::ranges::stable_sort(notes, std::greater(), &std::pair<int, QString>::first);
    return transformed(notes, &std::pair<int, QString>::second);
}

QStringList freeNotes(const QList<Accelerator> &accelerators)
{
    QStringList notes;
    for (const Accelerator &accelerator : accelerators) {
        for (const QString &note : freeNotes(accelerator))
            notes << (accelerators.size() > 1 ? Tr::tr("%1: %2").arg(accelerator.label(), note) : note);
    }
    return notes;
}

QString roleText(const Node &node)
{
    if (node.role == Node::Role::Compute)
        return Tr::tr("Compute");
    return node.role == Node::Role::Login ? Tr::tr("Login") : Tr::tr("Visualisation");
}

QString stateText(const Node &node)
{
    if (node.isStandalone) {
        const QHash<QString, QString> words{
            {{}, Tr::tr("Not checked")}, {"mixed", Tr::tr("Partly in use")}, {"allocated", Tr::tr("In use")}};
        return words.value(node.state, stateWord(node.state));
    }
    if (!node.isScheduled())
        return Tr::tr("Outside Slurm");
    static const QStringList worthSaying{"not_responding", "maintenance", "reserved", "fail", "powered_down"};
    for (const QString &flag : worthSaying) {
        if (node.flags.contains(flag) && node.state != u"down")
            return stateWord(node.state) + ", "_L1 + stateWord(flag).toLower();
    }
    return stateWord(node.state);
}

QString spaceText(const Usage &space)
{
    return space.limit() ? ofLimit(sizeText(space.used), sizeText(space.limit())) : sizeText(space.used);
}

QString filesText(const Usage &files)
{
    if (!files.used)
        return unknownMark;
    const auto limit = files.limit();
    return limit ? Tr::tr("%1 of %2").arg(formatCount(*files.used), formatCount(*limit)) : formatCount(*files.used);
}

QString warningText(const Quota &quota)
{
    const QStringList warnings = distinct(
        {usageWarning(quota.space, {Tr::tr("Over the quota"), Tr::tr("Nearly full"), Tr::tr("Free some space")}),
         usageWarning(quota.files, {Tr::tr("Too many files"), Tr::tr("Close to the limit on the number of files"),
                                    Tr::tr("Delete some files")})});
    return warnings.join(". "_L1);
}

QString utilisationText(const Sample &sample)
{
    return withUnit(sample.utilisation, "%");
}

QString memoryText(const Sample &sample)
{
    return spaceText({.used = sample.memoryUsed, .hard = sample.memoryTotal});
}

QString powerText(const Sample &sample)
{
    return withUnit(sample.power, sample.isBoardPower ? Tr::tr("W (board)") : u"W"_s);
}

QString temperatureText(const Sample &sample)
{
    return withUnit(sample.temperature, u"°C"_s);
}

QString deviceText(const Sample &sample)
{
    return u"%1 %2 %3"_s.arg(sample.node, kindName(sample.kind), QString::number(sample.index));
}

QString modelText(const Sample &sample)
{
    return sample.slices.isEmpty() ? sample.model
                                   : Tr::tr("%1, MIG %2").arg(sample.model, sample.slices.join(" + "_L1));
}

QString processesText(const Sample &sample)
{
    if (!sample.processes)
        return unknownMark;
    const QStringList texts = transformed(*sample.processes, processText);
    return texts.isEmpty() ? Tr::tr("none") : texts.join(", "_L1);
}

QString sensorAdvice(const QList<Sample> &samples)
{
    const bool lacksSensors = std::ranges::any_of(samples, [](const Sample &sample) {
        return sample.kind == Accelerator::Kind::Ipu && sample.inUse == true && !sample.temperature;
    });
    return lacksSensors ? Tr::tr("An IPU gives its power and temperature only if its program runs with GCDA_MONITOR=1.")
                        : QString();
}

QList<std::pair<QString, QString>> usersOf(const QList<Sample> &samples)
{
    QMap<std::tuple<QString, QString, Accelerator::Kind>, int> counts;
    for (const Sample &sample : samples) {
        QList<DeviceProcess> processes = sample.processes.value_or(QList<DeviceProcess>());
        if (processes.isEmpty() && sample.inUse == true)
            processes.emplace_back();
        QSet<QString> seen;
        for (const DeviceProcess &process : std::as_const(processes)) {
            const QString who = process.user.isEmpty() ? Tr::tr("Someone") : process.user;
            const QString what = process.host.isEmpty() ? commandText(process) : processText(process);
            if (!seen.contains(who + what))
                ++counts[{who, what, sample.kind}];
            seen << who + what;
        }
    }
    QList<std::pair<QString, QString>> users;
    for (const auto &[key, count] : counts.asKeyValueRange()) {
        const auto &[who, what, kind] = key;
        users << std::pair(who, countedKind(count, kind) + (what.isEmpty() ? what : u" · "_s + what));
    }
    return users;
}

QString podText(const IpuPod &pod)
{
    QStringList parts{
        pod.name(),
        Tr::tr("%1, %2 free").arg(countedKind(pod.size(), Accelerator::Kind::Ipu), numberText(pod.inventory().free)),
        pod.machines().isEmpty() ? QString() : Tr::tr("%n IPU-Machine(s)", nullptr, int(pod.machines().size())),
        Tr::tr("%n partition(s)", nullptr, int(pod.partitions.size()))};
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

QString nameText(const IpuPartition &partition)
{
    return partition.isCurrent ? Tr::tr("%1 (yours)").arg(partition.name) : partition.name;
}

QString stateText(const IpuPartition &partition)
{
    return partition.state.isEmpty() ? QString(unknownMark) : stateWord(partition.state);
}

QString loadText(const HostLoad &load)
{
    QStringList parts{
        Tr::tr("Load %1 on %2 CPUs")
            .arg(load.load ? QLocale().toString(*load.load, 'f', 1) : QString(unknownMark), numberText(load.cpus)),
        Tr::tr("%n user(s)", nullptr, int(load.users.size()))};
    if (const QList<Sample> &gpus = load.gpus.samples; !gpus.isEmpty()) {
        const auto busy = std::ranges::count_if(gpus, [](const Sample &gpu) { return gpu.inUse == true; });
        // A host sees one partition of its POD.
        const Accelerator::Kind kind = gpus.first().kind;
        parts << (kind == Accelerator::Kind::Ipu ? Tr::tr("%1 of your %2 %3 in use") : Tr::tr("%1 of %2 %3 in use"))
                     .arg(busy)
                     .arg(gpus.size())
                     .arg(kindPlural(kind));
    }
    return parts.join(u" · "_s);
}

} // namespace cloister
