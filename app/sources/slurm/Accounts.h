#pragma once

#include "model/Accounting.h"
#include "model/Command.h"

namespace cloister::slurm {

Result<QList<Association>> parseAssociations(const QString &table);
Query<QList<Association>> associationsQuery(const QString &user);

Result<QList<Qos>> parseQos(const QString &table);
Query<QList<Qos>> qosQuery();

Result<QList<FairShare>> parseFairShares(const QString &table);
Query<QList<FairShare>> fairShareQuery();

} // namespace cloister::slurm
