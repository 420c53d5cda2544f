#pragma once

#include "base/Text.h"
#include "remote/Connection.h"
#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

// sacct's options for the time between those two.
inline QStringList periodOptions(int fromDaysAgo, int toDaysAgo)
{
    return {"-S", u"now-%1days"_s.arg(fromDaysAgo), "-E", toDaysAgo > 0 ? u"now-%1days"_s.arg(toDaysAgo) : u"now"_s};
}

// Asks about the last days in as many periods as the site's limit on a query needs. The earliest come first, and a job
// that ran across a boundary comes twice.
template<typename Row>
Async<QList<Row>> fetchPeriods(Connection &connection, int days,
                               std::function<Query<QList<Row>>(int fromDaysAgo, int toDaysAgo)> queryFor,
                               QObject *context)
{
    QList<Row> rows;
    int span = days;
    for (int done = 0; done < days;) {
        auto period = co_await connection.ask(queryFor(std::min(days, done + span), done), context);
        // A site may limit the span, most often to a month, and does not say to what.
        if (!period && period.error().detail.contains("Too wide"_L1) && span > 1) {
            span = span > 30 ? 30 : span / 2;
            continue;
        }
        if (!period)
            co_return period;
        rows = *period + rows;
        done += span;
    }
    co_return rows;
}

} // namespace cloister::slurm
