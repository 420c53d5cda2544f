#pragma once

#include "widgets/jobs/JobController.h"

namespace cloister {

// A site's overview as an earlier run left it, shown until the site is logged in to. Its cluster is never opened and
// its feeds never change, so it raises no alert and can run nothing.
class SnapshotView : public QWidget
{
    Q_OBJECT

public:
    SnapshotView(const Site &site, const Snapshot &snapshot, const Sites &sites);
    ~SnapshotView() override;

    QString siteName() const { return m_cluster.site().name; }
    void showSigningIn();
    void offerSignIn(const std::optional<Failure> &failure = {});

signals:
    void siteMenuOpening(QMenu *menu);
    void signInRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void presentAge();

    Cluster m_cluster;
    JobController m_controller;
    QWidget *m_overview;
    QLabel *m_age;
    Notice *m_notice;
    QTimer m_ageTick;
};

} // namespace cloister
