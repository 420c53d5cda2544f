#pragma once

#include "model/PoplarForm.h"
#include "tools/software/Tar.h"

namespace cloister::poplar {

// The newest comes first.
Query<QList<PoplarSdk>> sdksQuery(const Choices &choices);

// Fails, naming a job form's field, unless the folder is an SDK that can be enabled.
Query<void> enableQuery(const QString &sdk);

// Fills in what an archive's entries say, or refuses them as unsafe or as no SDK.
Result<PoplarTarball> withContents(PoplarTarball tarball, const QList<tar::Entry> &entries);

// It changes nothing, unless it is to `prepare` the folder for the upload.
Query<PoplarHost> hostQuery(const PoplarPlan &plan, bool prepare);

} // namespace cloister::poplar
