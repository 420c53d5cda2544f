#pragma once

#include "base/Command.h"
#include "model/Job.h"

namespace cloister::jupyter {

// Where a job's JupyterLab listens, and the secret that it asks for.
struct Server
{
    QString host;
    quint16 port = 0;
    QString basePath;
    QString token;
};

// Jupyter's own jpserver-PID.json. Its text is never repeated in a failure.
Result<Server> parseServerFile(const QString &text);

// Waits for the job's server to start.
Query<Server> serverQuery(const Job &job);

} // namespace cloister::jupyter
