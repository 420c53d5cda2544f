#include "widgets/login/PromptQueue.h"

#include "widgets/login/PromptDialog.h"

namespace cloister {

PromptQueue::PromptQueue(QWidget *window)
    : QObject(window)
    , m_window(window)
{
}

Prompter PromptQueue::prompterFor(const QString &siteName, const Connection &login)
{
    return [this, siteName, &login, last = QPointer<PromptDialog>()](
               const Prompt &prompt, const std::function<void(const Answers &)> &reply) mutable {
        // Only a notice can still be up.
        if (last)
            last->deleteLater();
        auto *dialog = new PromptDialog(prompt, siteName, m_window);
        last = dialog;
        connect(dialog, &QDialog::finished, this, [this, dialog, reply] {
            m_dialogs.removeAll(dialog);
            dialog->deleteLater();
            reply(dialog->answers());
        });
        connect(&login, &Connection::opened, dialog, &QObject::deleteLater);
        connect(&login, &Connection::closed, dialog, &QObject::deleteLater);
        connect(&login, &QObject::destroyed, dialog, &QObject::deleteLater);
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
