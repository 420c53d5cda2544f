#include "widgets/window/PromptQueue.h"

#include "widgets/window/PromptDialog.h"

namespace cloister {

PromptQueue::PromptQueue(QWidget *window)
    : m_window(window)
{
}

Prompter PromptQueue::prompterFor(Cluster &cluster)
{
    return [this, &cluster, last = QPointer<PromptDialog>()](
               const Prompt &prompt, const std::function<void(const Answers &)> &reply) mutable {
        // Only a notice can still be up.
        if (last)
            last->deleteLater();
        auto *dialog = new PromptDialog(prompt, cluster.site().name, m_window);
        last = dialog;
        connect(dialog, &QDialog::finished, this, [this, dialog, reply] {
            m_dialogs.removeAll(dialog);
            dialog->deleteLater();
            reply(dialog->answers());
        });
        connect(&cluster, &Cluster::stateChanged, dialog, &QObject::deleteLater);
        connect(&cluster, &QObject::destroyed, dialog, &QObject::deleteLater);
        connect(dialog, &QObject::destroyed, this, &PromptQueue::showFirst, Qt::QueuedConnection);
        m_dialogs << dialog;
        showFirst();
    };
}

void PromptQueue::showFirst()
{
    m_dialogs.removeAll(nullptr);
    if (PromptDialog *first = m_dialogs.value(0); first && !first->isVisible())
        first->open();
}

} // namespace cloister
