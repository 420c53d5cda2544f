#pragma once

#include "cluster/Cluster.h"

namespace cloister {

class PromptDialog;

// Shows logins' questions one at a time, so that no dialog opens under a password that is being typed for another site.
class PromptQueue : public QObject
{
    Q_OBJECT

public:
    explicit PromptQueue(QWidget *window);

    // Its questions are withdrawn when that login ends.
    Prompter prompterFor(const QString &siteName, const Connection &login);
    Prompter prompterFor(Cluster &cluster) { return prompterFor(cluster.site().name, cluster.connection()); }

private:
    void showFirst();

    QWidget *m_window;
    QList<QPointer<PromptDialog>> m_dialogs;
};

} // namespace cloister
