#pragma once

#include "cli/Invocation.h"
#include "cluster/Cluster.h"
#include "cluster/session/Sites.h"

namespace cloister::cli {

// What the commands that fill in a form share.

struct Setting
{
    std::unique_ptr<Cluster> cluster; // Null when offline
    Choices choices;
};

Result<Setting> prepareForm(const ScriptUse &use, const Sites &sites);

// False if any of them is a refusal.
bool printProblems(const QList<FieldProblem> &problems);
ExitStatus printVerdict(const Result<QString> &verdict);

} // namespace cloister::cli
