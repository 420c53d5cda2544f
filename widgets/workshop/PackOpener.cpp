#include "widgets/workshop/PackOpener.h"

#include "base/Text.h"
#include "base/ThisSystem.h"
#include "cluster/session/Sites.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/Packs.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/workshop/PackDialog.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QStandardPaths>

namespace cloister {

namespace {

QString droppedPackOrSite(const QMimeData &data)
{
    const QString path = data.urls().size() == 1 ? data.urls().constFirst().toLocalFile() : QString();
    return namesPack(path) || path.endsWith(".json"_L1, Qt::CaseInsensitive) ? path : QString();
}

} // namespace

PackOpener::PackOpener(const Sites &sites, QWidget &window)
    : QObject(&window)
    , m_sites(sites)
    , m_window(window)
{
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    // Finder names a file in an event for the application, and not on the command line.
    if (isMacOs)
        QCoreApplication::instance()->installEventFilter(this);
}

void PackOpener::open(const QString &typed, const QString &page)
{
    const auto site = m_sites.resolve(typed);
    if (!site) {
        emit failed(site.error());
        return;
    }
    if (!namesFile(typed) || (isTrusted(*site) && !(site->workshop && lacksUser(*site)))) {
        proceed(*site, typed, page);
        return;
    }
    auto *dialog = new PackDialog(*site, likelyUser(typed, *site, m_sites), &m_window);
    connect(dialog, &PackDialog::agreed, this, [this, typed, page](const Site &agreed, const QString &user) {
        // If this cannot be saved, the question is merely asked again.
        std::ignore = rememberTrust(agreed);
        proceed(agreed, packAs(typed, user), page);
    });
    dialog->open();
}

void PackOpener::chooseFile()
{
    auto *dialog = new QFileDialog(&m_window, tr("Open a workshop pack"),
                                   QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters({tr("Workshop packs (*.cloister *.cloister.txt)"), tr("Site files (*.json)")});
    connect(
        dialog, &QFileDialog::fileSelected, this, [this](const QString &path) { open(path); }, Qt::QueuedConnection);
    dialog->open();
}

bool PackOpener::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::FileOpen) {
        // macOS also sends the words of a command line in this way.
        if (const QString path = static_cast<QFileOpenEvent *>(event)->file(); namesPack(path))
            open(path);
        return true;
    }
    if (watched != &m_window || (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop))
        return false;
    auto *drop = static_cast<QDropEvent *>(event);
    const QString path = droppedPackOrSite(*drop->mimeData());
    // Always a copy: a file manager would delete what it took to have been moved.
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(!path.isEmpty());
    // Later, since the file manager waits for this to return.
    if (type == QEvent::Drop && drop->isAccepted())
        QMetaObject::invokeMethod(this, [this, path] { open(path); }, Qt::QueuedConnection);
    return true;
}

void PackOpener::proceed(const Site &site, const QString &typed, const QString &page)
{
    const auto kept = site.workshop ? keepPack(typed, site, m_sites) : typed;
    // Only that page says anything of the workshop.
    emit ready(site, kept.value_or(typed), site.workshop && page.isEmpty() ? u"learn"_s : page);
    if (!kept)
        makeMessageBox(&m_window,
                       tr("Keep the pack's file, since Cloister has no copy of it. %1").arg(kept.error().text()))
            ->open();
}

} // namespace cloister
