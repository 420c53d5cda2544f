#include "demo/PodShell.h"

#include "demo/PodTools.h"
#include "model/Text.h"

#include <QRegularExpression>

namespace cloister::demo {

void PodShell::start()
{
    LineShell::start();
    prompt();
}

QString PodShell::hostName() const
{
    return podHost;
}

void PodShell::execute(const QStringList &words)
{
    if (words.value(0) == u"exit") {
        emit finished(0);
        return;
    }
    if (!words.isEmpty())
        print(answerLine(words));
    prompt();
}

QString PodShell::answerLine(const QStringList &words) const
{
    const QString &name = words.first();
    if (name == u"gc-monitor")
        return gcMonitor(QDateTime::currentSecsSinceEpoch(), words.contains(u"--all-partitions"));
    if (name == u"gc-info")
        return gcInfoList();
    if (name == u"vipu")
        return words.mid(1).join(u' ').startsWith("list partition"_L1) ? vipuPartitions()
                                                                       : u"Try: vipu list partitions\n"_s;
    if (name == u"poprun")
        return poprun(words.mid(1));
    if (name == u"popc") {
        // A terminal that was opened with an SDK names it.
        static const QRegularExpression sdkName(R"(poplar_sdk-\w+-(\d+\.\d+\.\d+))");
        const QRegularExpressionMatch chosen = sdkName.match(command().words().join(u' '));
        return words.contains(u"--version") ? u"POPLAR version %1 (de1f8de2a7)\nclang version 16.0.0\n"_s.arg(
                                                  chosen.hasMatch() ? chosen.captured(1) : u"3.3.0"_s)
                                            : u"Try: popc --version\n"_s;
    }
    return answerSimply(words, "popc --version, poprun, gc-monitor, gc-info, vipu list partitions");
}

QString PodShell::poprun(const QStringList &arguments) const
{
    constexpr int mostInstances = 16;
    int instances = 1;
    qsizetype at = 0;
    for (; at < arguments.size() && arguments[at].startsWith(u'-'); ++at) {
        const QString option = arguments[at].section(u'=', 0, 0);
        const QString value = arguments[at].contains(u'=') ? arguments[at].section(u'=', 1) : arguments.value(++at);
        if (option == u"--num-instances")
            instances = value.toInt();
    }
    if (at >= arguments.size() || instances < 1 || instances > mostInstances)
        return "Try: poprun --num-instances 2 --num-replicas 2 --offline-mode=1 echo \"Hello world!\"\n";
    QString text;
    for (int instance = 0; instance < instances; ++instance)
        text += u"[1,%1]<stdout>:%2"_s.arg(QString::number(instance), answerSimply(arguments.mid(at), "poprun"));
    return text;
}

} // namespace cloister::demo
