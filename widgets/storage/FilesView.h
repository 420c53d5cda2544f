#pragma once

#include "cluster/storage/FolderListing.h"
#include "cluster/storage/Transfer.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QFileSystemModel>
#include <QLineEdit>
#include <QTreeView>

namespace cloister {

// A folder on this computer beside one on the cluster. Files are dragged, or sent with the buttons, from one to the
// other.
class FilesView : public QWidget
{
    Q_OBJECT

public:
    explicit FilesView(SiteSession &session);

    void openRemote(const QString &path);
    int activeTransferCount() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeLocalSide();
    QLayout *makeRemoteSide();
    void openLocal(const QString &path);
    // `folder` is inside the one that is shown, or empty for that one itself.
    void upload(const QStringList &paths, const QString &folder = {});
    void download(const QString &folder = {});
    QString folderUnder(bool onCluster, QPoint position) const;
    void begin(Transfer::Direction direction, const QStringList &sources, const QString &destination);

    SiteSession &m_session;
    QFileSystemModel *m_localFiles;
    QTreeView *m_local;
    QLineEdit *m_localPath;
    KeyedModel<FileEntry> *m_remoteFiles;
    Table *m_remote;
    QLineEdit *m_remotePath;
    StateView *m_remoteState;
    Notice *m_remoteNotice;
    QString m_remoteFolder;
    std::unique_ptr<QObject> m_listing;
    QVBoxLayout *m_transfers;
    QScrollArea *m_transferArea;
};

} // namespace cloister
