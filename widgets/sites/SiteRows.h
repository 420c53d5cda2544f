#pragma once

#include "cluster/sites/SiteSummary.h"
#include "widgets/parts/Notice.h"

namespace cloister {

// A site's name, state and age.
class SiteRow : public PanelButton
{
    Q_OBJECT

public:
    SiteRow();

    void present(const SiteSummary &site);

signals:
    void chosen(int key);

private:
    int m_key = 0;
    IconView *m_icon;
    QLabel *m_name;
    ElidedLabel *m_login;
    ElidedLabel *m_state;
};

// What is wrong with one site, and the way on from there.
class SiteTrouble : public Notice
{
    Q_OBJECT

public:
    SiteTrouble();

    void present(const SiteSummary &site);

signals:
    void chosen(int key);
    void signInRequested(int key);

private:
    int m_key = 0;
    bool m_isLost = false;
};

} // namespace cloister
