#include "cluster/terminal/Terminals.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/wording/JobWording.h"
#include "model/Workshop.h"
#include "store/JobRecords.h"

namespace cloister {

namespace {

Command shellIn(const SiteSession &session, const PathText &folder)
{
    Command shell = Command::fromScript("shell-in-folder", {folder});
    if (const Workshop *workshop = session.site().workshop.get()) {
        shell.environment = session.scheduler().defaultsForShell(workshop->account, workshop->reservation);
        if (!shell.environment.isEmpty())
            shell.arguments << Tr::tr("Jobs that you start in this terminal belong to the workshop (%1).")
                                   .arg(distinct({workshop->account, workshop->reservation}).join(", "_L1));
    }
    return shell;
}

} // namespace

TerminalPlace loginTerminal(const SiteSession &session)
{
    if (!session.site().workshop)
        return {session.identity().shortHostName(), {}};
    // It has to start where the lesson's files will be, though there may be none yet.
    Command shell = shellIn(session, pathText(lessonFolder(session)));
    shell.arguments.resize(2);
    shell.arguments << u"make"_s;
    return {session.identity().shortHostName(), shell};
}

TerminalPlace hostTerminal(const Node &node)
{
    return {node.name,
            {.program = "ssh", .arguments = {"-t", "--", node.address.isEmpty() ? node.name : node.address}}};
}

TerminalPlace jobTerminal(const SiteSession &session, const Job &job, bool fresh)
{
    const bool attaches = job.isKeptShell() && !fresh;
    const auto form = store::JobRecords(session.storageKey()).form(job);
    const Choices choices{.site = session.site(), .identity = session.identity(), .scheduler = session.schedulerId()};
    const QString setUp = form ? planJob(*form, choices).setUp : QString();
    return {jobTitle(job), session.scheduler().enterCommand(job, attaches, setUp), attaches,
            attaches ? job.id : QString(), job.id};
}

TerminalPlace folderTerminal(const SiteSession &session, const PathText &folder)
{
    return {folder == u"/" ? folder : fileNameOf(folder), shellIn(session, folder)};
}

} // namespace cloister
