#pragma once

#include "model/PoplarForm.h"
#include "remote/Connection.h"
#include "tools/software/PoplarScript.h"

namespace cloister {

// How an SDK suits a host, found before anything is sent.
struct PoplarReport
{
    QStringList facts;
    QList<FieldProblem> problems;

    bool isRunnable() const { return std::ranges::none_of(problems, &FieldProblem::blocks); }
};

// Changes nothing.
Async<PoplarReport> checkPoplar(Connection &connection, PoplarPlan plan, Choices choices, QObject *context);

PoplarReport reportOn(const PoplarPlan &plan, const PoplarHost &host, const Identity &identity,
                      const StorageArea &area);

inline constexpr QLatin1StringView poplarDownloads("https://downloads.graphcore.ai");
// On a simulated site, this name stands for a tarball.
inline constexpr QLatin1StringView madeUpTarball("made-up");

// Reads all of a file on this computer, on another thread. A truncated or unsafe one is refused here, before it is
// sent.
Async<PoplarTarball> readPoplarTarball(const QString &path, const Site &site, QObject *context);

// "Poplar 3.3.0 for Ubuntu 20.04. 1.1 GB, and 3.2 GB unpacked."
QString describeTarball(const PoplarTarball &tarball);

} // namespace cloister
