#include "demo/state/ShellSession.h"

#include "base/Command.h"
#include "base/Text.h"

#include <QRegularExpression>

#include <cmath>

namespace cloister::demo {

void pushScript(ShellSession &session, QString text, const QString &name, bool isChild)
{
    // What Cloister's own scripts spell out in full, the demo knows by a shorter name.
    static const QRegularExpression container(R"re("\$\(command -v apptainer.*?\)" exec .*? (?=bash\b))re");
    static const QString activation = scriptResource("activate-environment").section(u'\n', 1);
    text.replace(activation, R"(conda activate "$CONDA_PREFIX" || exit)"_L1 + QString(activation.count(u'\n'), u'\n'));
    session.frames << ScriptFrame{text.remove(container), name, isChild, isChild ? session.scope : Scope()};
}

QString workText(const Work &work, qint64 now)
{
    const qint64 steps = work.stepLength > 0 ? (std::min(now, work.end()) - work.started) / work.stepLength : 0;
    QString text = work.firstWords;
    for (qint64 step = 1; step <= steps; ++step) {
        const qint64 done = (step - 1) % stepsInEpoch + 1;
        text += u"\rEpoch %1 [%2] %3%  loss=%4"_s.arg((step - 1) / stepsInEpoch + 1, 3)
                    .arg(QString(done, u'#'), -int(stepsInEpoch))
                    .arg(100 * done / stepsInEpoch, 3)
                    .arg(2.3 / std::sqrt(1 + double(step) / 9), 0, 'f', 4);
        if (done == stepsInEpoch)
            text += u'\n';
    }
    if (now < work.end() || work.lastWords.isEmpty())
        return text;
    return text + (steps % stepsInEpoch > 0 ? "\n"_L1 : ""_L1) + work.lastWords;
}

} // namespace cloister::demo
