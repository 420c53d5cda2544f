#pragma once

#include "cluster/Cluster.h"
#include "model/PoplarForm.h"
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
void checkPoplar(Cluster &cluster, const PoplarPlan &plan, QObject *context, const Callback<PoplarReport> &done);

PoplarReport reportOn(const PoplarPlan &plan, const PoplarHost &host, const Identity &identity,
                      const StorageArea &area);

} // namespace cloister
