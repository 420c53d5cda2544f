#pragma once

#include "model/Command.h"
#include "model/Login.h"

namespace cloister::slurm {

Result<QList<Association>> parseAssociations(const QString &table);
Query<QList<Association>> associationsQuery(const QString &user);

} // namespace cloister::slurm
