#include "demo/slurm/GeneratedLines.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::demo {

QString withPlainLines(QString script, int task)
{
    constexpr auto acrossLines = QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption;
    static const QRegularExpression restarts(R"(^work\(\) \{\n(.*)^\}\n\n# Sends SIGUSR1 .*)", acrossLines);
    static const QRegularExpression threads(R"(^export OMP_NUM_THREADS=\$\{[^\n]*\n)", acrossLines);
    static const QRegularExpression torchrun(R"(^# The workers meet .*\$rendezvous_port" \\\n +)", acrossLines);
    script.replace(restarts, R"(\1)").remove(threads).replace(torchrun, "python ");

    static const QRegularExpression parameter(
        R"(^sweep=\(([^\n]*)\)\nexport (\w+)=\$\{sweep\[SLURM_ARRAY_TASK_ID(?: / ([1-9]\d*))? % ([1-9]\d*)\]\})",
        acrossLines);
    static const QRegularExpression word(R"((?:'[^']*'|\\.|[^\s'])+)");
    for (auto match = parameter.match(script); match.hasMatch(); match = parameter.match(script)) {
        QStringList values;
        for (const QRegularExpressionMatch &value : word.globalMatch(match.captured(1)))
            values << value.captured();
        const int index = task / std::max(1, match.captured(3).toInt()) % std::max(1, match.captured(4).toInt());
        script.replace(match.capturedStart(), match.capturedLength(),
                       u"export %1=%2"_s.arg(match.captured(2), values.value(index)));
    }
    return script;
}

} // namespace cloister::demo
