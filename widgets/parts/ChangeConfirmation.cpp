#include "widgets/parts/ChangeConfirmation.h"

#include "base/Text.h"
#include "cluster/software/Environments.h"
#include "widgets/parts/Dialogs.h"

namespace cloister {

void confirmChange(Cluster &cluster, const ProposedChange &change, Notice &notice,
                   const std::function<void()> &afterwards)
{
    confirmScript(notice.parentWidget(), change.question, change.command.script, change.verb,
                  [&cluster, change, &notice, afterwards] {
                      notice.inform(Tr::tr("Working on it…"));
                      whenDone(applyChange(cluster, change, &notice),
                               [success = change.success, &notice, afterwards](const Result<void> &result) {
                                   notice.report(result, success);
                                   if (result && afterwards)
                                       afterwards();
                               });
                  });
}

} // namespace cloister
