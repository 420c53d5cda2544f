#pragma once

#include "cluster/storage/StorageWatch.h"
#include "model/PathText.h"

namespace cloister {

// Tells whether a folder that is being typed lies in a storage area that is over its quota.
// It asks the cluster where the folder's links lead only while some area is.
class FolderQuota : public QObject
{
    Q_OBJECT

public:
    FolderQuota(SiteSession &session, StorageWatch &storage);

    void setFolder(const PathText &folder);
    // Empty unless the folder is known to be full.
    QString warning() const;

signals:
    void changed();

private:
    void followLinks();

    SiteSession &m_session;
    StorageWatch &m_storage;
    PathText m_folder;
    PathText m_realFolder;
    QTimer m_askSoon;
    std::unique_ptr<QObject> m_question;
};

} // namespace cloister
