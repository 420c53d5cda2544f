#include "widgets/parts/Files.h"

#include "model/Text.h"

#include <QFileDialog>
#include <QSaveFile>

namespace cloister {

void saveAs(QWidget *parent, const QString &suggestedName, const QByteArray &bytes, Notice &notice)
{
    auto *dialog = new QFileDialog(parent, Tr::tr("Save on this computer"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(QString(suggestedName).replace(u'/', u'-'));
    QObject::connect(dialog, &QFileDialog::fileSelected, &notice, [bytes, &notice](const QString &path) {
        QSaveFile file(path);
        if (file.open(QIODevice::WriteOnly) && file.write(bytes) >= 0 && file.commit())
            notice.inform(Tr::tr("Saved as %1.").arg(path));
        else
            notice.warn(Tr::tr("%1 could not be saved: %2.").arg(path, file.errorString()));
    });
    dialog->open();
}

} // namespace cloister
