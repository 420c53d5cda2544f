#include "widgets/parts/Dialogs.h"

#include "base/Text.h"
#include "cluster/apps/BrowserChoice.h"
#include "cluster/software/Environments.h"
#include "widgets/parts/ScriptView.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSaveFile>
#include <QScreen>
#include <QUrl>

namespace cloister {

QDialog *openDialog(QWidget *parent, const QString &question, QWidget *content, const QString &yes,
                    const std::function<void()> &accepted)
{
    auto *dialog = new QDialog(parent);
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * 86);
    QPushButton *cancel = makeCloseButton(*dialog, Tr::tr("Cancel"), "decline");
    QPushButton *proceed = makeButton(yes, "confirm", "primary");
    setUpDialog(*dialog, Tr::tr("Cloister"),
                makeColumn({makeParagraph(question), content, makeRow({nullptr, cancel, proceed})}, 10));
    // Qt would leave room for the question as it wraps in a narrower dialog.
    const int width = std::max(dialog->minimumWidth(), dialog->sizeHint().width());
    dialog->resize(width, dialog->heightForWidth(width));
    proceed->setDefault(true);
    QObject::connect(proceed, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, accepted);
    dialog->open();
    return dialog;
}

void setUpDialog(QDialog &dialog, const QString &title, QLayout *content)
{
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    dialog.setWindowTitle(title);
    content->setContentsMargins(20, 16, 20, 16);
    dialog.setLayout(content);
}

QPushButton *makeCloseButton(QDialog &dialog, const QString &text, const QString &objectName)
{
    QPushButton *button = makeButton(text, objectName);
    QObject::connect(button, &QPushButton::clicked, &dialog, &QDialog::reject);
    return button;
}

void resizeDialog(QWidget &dialog, QSize usual)
{
    constexpr QMargins frame(8, 40, 8, 8);
    dialog.resize((usual * Theme::instance().zoom()).boundedTo(dialog.screen()->availableSize().shrunkBy(frame)));
}

QMessageBox *makeMessageBox(QWidget *parent, const QString &text)
{
    auto *box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setOption(QMessageBox::Option::DontUseNativeDialog);
    box->setWindowTitle(Tr::tr("Cloister"));
    box->layout()->setContentsMargins(12, 18, 20, 16);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box;
}

bool startBrowser(const QUrl &address)
{
    return openInChosenBrowser(address) || QDesktopServices::openUrl(address);
}

void openInBrowser(QWidget *parent, const QUrl &address)
{
    if (startBrowser(address))
        return;
    const QString advice = Tr::tr("No web browser could be started. Open this address in one yourself:");
    makeMessageBox(parent, advice + "\n\n"_L1 + address.toString())->open();
}

void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &yes, const QString &no,
             const std::function<void()> &accepted)
{
    QMessageBox *box = makeMessageBox(parent, question);
    setRole(box, "question");
    box->setInformativeText(detail);
    for (QLabel *label : box->findChildren<QLabel *>())
        label->setTextFormat(Qt::PlainText);
    QPushButton *yesButton = box->addButton(yes, QMessageBox::AcceptRole);
    yesButton->setObjectName("confirm");
    setRole(yesButton, "risky");
    box->setDefaultButton(box->addButton(no, QMessageBox::RejectRole));
    QObject::connect(yesButton, &QPushButton::clicked, parent, accepted, Qt::QueuedConnection);
    box->open();
}

void confirmScript(QWidget *parent, const QString &question, const QString &script, const QString &yes,
                   const std::function<void()> &accepted)
{
    auto *view = new ScriptView;
    view->setScript(script);
    openDialog(parent, question, view, yes, accepted);
}

void confirmChange(SiteSession &session, const ProposedChange &change, Notice &notice,
                   const std::function<void()> &afterwards)
{
    confirmScript(notice.parentWidget(), change.question, change.command.script, change.verb,
                  [&session, change, &notice, afterwards] {
                      notice.inform(Tr::tr("Working on it…"));
                      whenDone(applyChange(session, change, &notice),
                               [success = change.success, &notice, afterwards](const Result<void> &result) {
                                   notice.report(result, success);
                                   if (result && afterwards)
                                       afterwards();
                               });
                  });
}

void askForText(QWidget *parent, const QString &question, const QString &suggestion,
                const std::function<void(const QString &)> &given)
{
    auto *edit = new QLineEdit(suggestion);
    edit->setObjectName("answer");
    edit->setAccessibleName(question);
    edit->selectAll();
    openDialog(parent, question, edit, Tr::tr("OK"), [edit, given] { given(edit->text().trimmed()); });
    edit->setFocus();
}

void saveAs(QWidget *parent, const QString &suggestedName, const QByteArray &bytes, Notice *notice)
{
    auto *dialog = new QFileDialog(parent, Tr::tr("Save on this computer"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(QString(suggestedName).replace(u'/', u'-'));
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [parent, bytes, notice](const QString &path) {
        QSaveFile file(path);
        const bool saved = file.open(QIODevice::WriteOnly) && file.write(bytes) >= 0 && file.flush() && file.commit();
        const QString problem = Tr::tr("%1 could not be saved: %2.").arg(path, file.errorString());
        if (notice && saved)
            notice->inform(Tr::tr("Saved as %1.").arg(path));
        else if (notice)
            notice->warn(problem);
        else if (!saved)
            makeMessageBox(parent, problem)->open();
    });
    dialog->open();
}

void chooseFile(QWidget *parent, const QString &title, const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

void chooseFolder(QWidget *parent, const QString &title, const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace cloister
