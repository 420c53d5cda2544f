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

} // namespace cloister
