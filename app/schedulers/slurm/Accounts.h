#pragma once

#include "base/Command.h"
#include "model/Accounting.h"

namespace cloister::slurm {

Result<QList<Association>> parseAssociations(const QString &table);
Query<QList<Association>> associationsQuery(const QString &user);

Result<QList<Qos>> parseQos(const QString &table);
Query<QList<Qos>> qosQuery();

Result<QList<FairShare>> parseFairShares(const QString &table);
Query<QList<FairShare>> fairShareQuery();

} // namespace cloister::slurm
