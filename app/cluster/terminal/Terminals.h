#pragma once

#include "cluster/session/SiteSession.h"
#include "model/PathText.h"

namespace cloister {

// The places where a terminal can be opened.
struct TerminalPlace
{
    QString title;
    Command command;
    bool isSingle = false;
    QString keptJob; // The job whose shell this is, and whose log says why it failed
    QString job;     // The one that it is in, if that is known
};

TerminalPlace loginTerminal(const SiteSession &session);
// With a workshop's pack, jobs that are typed in these two go to its account and reservation.
TerminalPlace folderTerminal(const SiteSession &session, const PathText &folder);
// Reached by ssh from the connected host, with any prompts in the terminal itself.
TerminalPlace hostTerminal(const Node &node);
// The shell that a detachable job keeps, unless `fresh`, or else a new one inside the job.
TerminalPlace jobTerminal(const SiteSession &session, const Job &job, bool fresh = false);

} // namespace cloister
