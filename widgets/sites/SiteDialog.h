#pragma once

#include "base/Task.h"
#include "cluster/sites/SiteSharing.h"

#include <QDialog>
#include <QPointer>

class QProgressBar;
class QTabWidget;

namespace cloister {

class Cluster;
class Notice;
class ScriptView;
class SiteDiscovery;
class SiteForm;

// A site file's form, with the file beside it. It saves the file among the user's sites, and a copy to share.
class SiteDialog : public QDialog
{
    Q_OBJECT

public:
    explicit SiteDialog(QWidget *parent);
    ~SiteDialog() override;

    void discover(Cluster &cluster);
    // `owner` is whoever is logged in there, if anyone is.
    void edit(const SiteDraft &draft, const Identity &owner = {});
    void import(const SiteDraft &draft);

    void reject() override;

signals:
    void saved(const cloister::Site &site);

private:
    void arrange();
    void showDiscovered(const Identity &owner);
    void showDraft(const SiteDraft &draft);
    void present();
    void followEdit(const QString &field);
    void askToTrust();
    void askToSave();
    void save();
    Task<> share();
    void showPane(QWidget *pane, bool shown);

    SiteDraft m_draft;
    Identity m_owner;
    bool m_hasEdits = false;
    bool m_isFromOthers = false;
    QPointer<SiteDiscovery> m_discovery;
    SiteForm *m_form;
    QTabWidget *m_panes;
    ScriptView *m_file;
    ScriptView *m_findings;
    ScriptView *m_sharedFile;
    Notice *m_sharedNotes;
    QWidget *m_shared;
    QProgressBar *m_busy;
    Notice *m_notice;
    Notice *m_problem;
    QPushButton *m_share;
    QPushButton *m_close;
    QPushButton *m_save;
};

} // namespace cloister
