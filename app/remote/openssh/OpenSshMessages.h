#pragma once

#include "model/Login.h"
#include "remote/openssh/Askpass.h"
#include "remote/ssh/SshConfig.h"

// Reads what ssh says while it logs in. `printed` is its standard error since the last prompt.
namespace cloister::openssh {

Prompt readPrompt(const Askpass::Request &request, const QString &printed, const SshConfig &config,
                  const QStringList &publishedFingerprints);

Failure readFailure(const QString &printed, const SshConfig &config, bool hasAnswered);

} // namespace cloister::openssh
