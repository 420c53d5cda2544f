#pragma once

#include "cluster/files/Projects.h"
#include "widgets/parts/Notice.h"

namespace cloister {

// Shows what differs, and on a yes sends the changes or fetches the results.
Task<> syncAfterAsking(ProjectSync &sync, Transfer::Direction direction, Notice &notice);

using SaveOpenFiles = std::function<Task<bool>(QObject *context)>;

// Points out unsaved files, offering `save` unless it is null, and sends the changes of each project that asks for
// that. False if the job should not be submitted.
Task<bool> sendBeforeSubmitting(const SiteSession &session, SaveOpenFiles save, Projects &projects, Notice &notice);

} // namespace cloister
