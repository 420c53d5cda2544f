#include "widgets/parts/FileDialogs.h"

#include "base/Text.h"
#include "widgets/parts/Dialogs.h"

#include <QFileDialog>
#include <QSaveFile>

#include <QMessageBox>

namespace cloister {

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

} // namespace cloister
