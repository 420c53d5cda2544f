#pragma once

#include "cluster/session/Reconnection.h"

#include <QBoxLayout>

namespace cloister {

class Feed;
class Notice;

// What a dashboard says above every page: that the link is lost, what the site's policy holds back, and that a file
// could not be stored.
class SiteNotices : public QObject
{
    Q_OBJECT

public:
    SiteNotices(Cluster &cluster, Reconnection &reconnection);

    // Which then owns them.
    void addTo(QBoxLayout &layout) const;
    // Says why a refresh of that feed must wait, if it must.
    void explainWait(const Feed &feed) const;

signals:
    void signInRequested();

private:
    void presentConnection() const;
    void presentPolicy() const;

    Cluster &m_cluster;
    Reconnection &m_reconnection;
    Notice *m_connection;
    Notice *m_policy;
    Notice *m_storedFile;
};

} // namespace cloister
