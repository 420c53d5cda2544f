#pragma once

#include <QMap>
#include <QStringList>

// Where a simulated shell has got to, in a terminal or in a batch job.
namespace cloister::demo {

inline const QString demoUser = QStringLiteral("ada");
inline const QString demoHome = QStringLiteral("/users/ada");
inline const QString demoLoginNode = QStringLiteral("login1");

// What a child shell or a job inherits.
struct Scope
{
    QString folder = demoHome;
    QStringList modules;
    QString environment; // The active one's prefix
    QMap<QString, QString> variables;
};

// A script, or a typed line, that is being run.
struct ScriptFrame
{
    QString text;
    QString name; // For messages. Empty for a typed line
    bool isChild = false;
    Scope outer; // Comes back when a child ends
    qsizetype at = 0;
    QString joint; // What followed the last command, such as &&
    bool stopsAtError = false;
};

struct ShellSession
{
    Scope scope;
    QString node = demoLoginNode;
    qint64 job = 0;
    bool isBatch = false;
    QList<ScriptFrame> frames; // The innermost last
    int status = 0;
    bool hasExited = false;
};

// Has the session run this before whatever it was running. A child's folder and settings end with it.
void pushScript(ShellSession &session, QString text, const QString &name = {}, bool isChild = false);

// A program that takes a while.
struct Work
{
    QString firstWords;
    qint64 started = 0;
    qint64 seconds = 0;
    qint64 stepLength = 0; // Of its progress bar, if it has one
    int load = 0;          // How busy it keeps its job's GPUs, in per cent
    QString lastWords;
    int status = 0;
    QString saves;  // The model that it leaves behind
    QString target; // The file that its output is added to, in place of the screen

    static constexpr int killedStatus = 137;

    qint64 end() const { return started + seconds; }
};

inline constexpr qint64 stepsInEpoch = 20;
// All that it has printed by then.
QString workText(const Work &work, qint64 now);

struct BatchRun
{
    QString script;
    ShellSession session;
    QList<Work> works; // The last is under way
};

} // namespace cloister::demo
