#pragma once

#include "cluster/Cluster.h"

#include <QDialog>

class QLineEdit;

namespace cloister {

class Notice;
class PreflightView;

// The pre-flight check for someone who could not log in. It makes a login of its own, under a name that can be mended.
class PreflightDialog : public QDialog
{
    Q_OBJECT

public:
    // It starts at once.
    PreflightDialog(Site site, const Sites &sites, QWidget *parent);
    ~PreflightDialog() override;

private:
    void check();

    Site m_site;
    const Sites &m_sites;
    std::unique_ptr<Cluster> m_cluster;
    QLineEdit *m_user;
    Notice *m_notice;
    PreflightView *m_view;
};

} // namespace cloister
