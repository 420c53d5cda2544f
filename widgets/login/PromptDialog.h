#pragma once

#include "model/Login.h"

#include <QDialog>

class QLineEdit;

namespace cloister {

// Shows a login's questions as the server sent them, or a new host's fingerprint.
class PromptDialog : public QDialog
{
    Q_OBJECT

public:
    PromptDialog(const Prompt &prompt, const QString &siteName, QWidget *parent);

    Answers answers() const;

private:
    QList<QLineEdit *> m_fields;
};

} // namespace cloister
