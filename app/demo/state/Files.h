#pragma once

#include "demo/state/Simulation.h"

// The simulated file system. Paths are full and clean. Environments and jobs' logs are in it too.
namespace cloister::demo {

inline constexpr Bytes homeQuota = 20 * GiB;
inline const QString noSuchFile = QStringLiteral("No such file or directory");

struct SimUsage
{
    Bytes bytes = 0;
    qint64 files = 0;
};

bool isUnder(const QString &path, const QString &folder);
QString parentOf(const QString &path);
// With one slash between them. Nothing is cleaned, so it serves for paths as they were typed.
QString pathInside(const QString &folder, const QString &name);
QString fullPathOf(const QString &typed, const QString &folder = demoHome);
bool isWritable(const QString &path);

// A file, or everything in a folder at any depth.
QList<SimFile> filesUnder(const Simulation &simulation, const QString &folder);
std::optional<SimFile> fileAt(const Simulation &simulation, const QString &path);
// A failure's message is what a tool would say after the file's name.
Result<QString> textOfFile(const Simulation &simulation, const QString &path);
// Why that is not a folder, in the system's words. Empty if it is one.
QString whyNotFolder(const Simulation &simulation, const QString &path);
// What is directly in a folder, by name.
QList<SimFile> entriesOf(const Simulation &simulation, const QString &folder);
// Without logs, which are small and dear to measure.
SimUsage usageUnder(const Simulation &simulation, const QString &folder);

// Why so many more bytes cannot go there, in the system's words. Empty if they can.
QString writeProblem(const Simulation &simulation, const QString &path, Bytes growth);
// These two give such a problem, or nothing if they did it. The file's folder must exist.
QString saveFile(Simulation &simulation, SimFile file);
QString saveText(Simulation &simulation, const QString &path, const QString &text, bool appends);
// With its parents, and whatever the quota.
void makeFolder(Simulation &simulation, const QString &path);
void removeUnder(Simulation &simulation, const QString &path);

} // namespace cloister::demo
