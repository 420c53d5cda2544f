#include "widgets/login/PromptDialog.h"

#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

#include <QLineEdit>

namespace cloister {

PromptDialog::PromptDialog(const Prompt &prompt, const QString &siteName, QWidget *parent)
    : QDialog(parent)
{
    const bool isNewHost = prompt.kind == Prompt::Kind::NewHost;
    setWindowTitle((isNewHost ? tr("New host for %1") : tr("Log in to %1")).arg(siteName));
    setMinimumWidth(fontMetrics().averageCharWidth() * 76);
    const QString heading = isNewHost ? tr("Trust %1?") : tr("Log in as %1");
    QVBoxLayout *column = makeColumn({makeColumn({makeParagraph(tr("Connecting to %1").arg(siteName), "muted"),
                                                  makeParagraph(heading.arg(prompt.host), "heading")},
                                                 2)},
                                     10);
    column->setContentsMargins(20, 16, 20, 16);
    setLayout(column);

    if (!prompt.instructions.isEmpty()) {
        QLabel *instructions = makeParagraph(prompt.instructions);
        // Some sites greet with a page of rules.
        const bool isLong = prompt.instructions.count(u'\n') > 10 || prompt.instructions.size() > 900;
        column->addWidget(isLong ? static_cast<QWidget *>(makeScrolling(makeColumn({instructions}))) : instructions);
    }
    for (const Prompt::Question &question : prompt.questions) {
        auto *field = new QLineEdit;
        field->setEchoMode(question.echo ? QLineEdit::Normal : QLineEdit::Password);
        field->setObjectName("answer");
        field->setAccessibleName(question.text);
        column->addLayout(makeColumn({makeParagraph(question.text.trimmed()), field}, 4));
        m_fields << field;
    }

    QPushButton *cancel = makeCloseButton(*this, tr("Cancel"), "decline");
    QPushButton *proceed = makeButton(isNewHost ? tr("Trust and connect") : tr("Continue"), "accept", "primary");
    column->addLayout(makeRow({nullptr, cancel, proceed}));
    // Nothing waits for a notice, but the tries that one tells of can be stopped.
    cancel->setHidden(!isNewHost && prompt.questions.isEmpty() && !prompt.isBusyNotice);
    (isNewHost ? cancel : proceed)->setDefault(true);
    connect(proceed, &QPushButton::clicked, this, [this] {
        // Enter after the password must not send an empty code, which would count as a failed login.
        const qsizetype current = m_fields.indexOf(focusWidget());
        if (current >= 0 && current + 1 < m_fields.size() && m_fields[current + 1]->text().isEmpty())
            m_fields[current + 1]->setFocus();
        else
            accept();
    });
}

Answers PromptDialog::answers() const
{
    if (result() != Accepted)
        return std::nullopt;
    QStringList texts;
    for (const QLineEdit *field : m_fields)
        texts << field->text();
    return texts;
}

} // namespace cloister
