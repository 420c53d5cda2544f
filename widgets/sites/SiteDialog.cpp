#include "widgets/sites/SiteDialog.h"

#include "cluster/sites/SiteDiscovery.h"
#include "cluster/sites/Trust.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/ScriptView.h"
#include "widgets/sites/SiteForm.h"

#include <QProgressBar>
#include <QTextBlock>

namespace cloister {

SiteDialog::SiteDialog(QWidget *parent)
    : QDialog(parent)
    , m_form(new SiteForm(m_draft))
    , m_panes(new QTabWidget)
    , m_file(new ScriptView("JSON", "siteFile", tr("The file")))
    , m_findings(new ScriptView("None", "siteFindings", tr("What was found")))
    , m_sharedFile(new ScriptView("JSON", "sharedSiteFile", tr("The copy to share")))
    , m_sharedNotes(new Notice)
    , m_shared(makePanel(makeColumn({m_sharedFile, m_sharedNotes})))
    , m_busy(new QProgressBar)
    , m_notice(new Notice)
    , m_problem(new Notice)
    , m_share(makeButton(tr("Export to share…"), "shareSite"))
    , m_close(makeCloseButton(*this, tr("Close"), "closeSite"))
    , m_save(makeButton(tr("Save to my sites"), "saveSite", "primary"))
{
    setObjectName("siteDialog");
    arrange();
    resizeDialog(*this, {1120, 640});

    connect(m_form, &SiteForm::edited, this, &SiteDialog::followEdit);
    connect(m_form, &SiteForm::currentChanged, this, &SiteDialog::present);
    connect(m_notice, &Notice::actionClicked, this, [this] { m_panes->setCurrentWidget(m_findings); });
    connect(m_problem, &Notice::actionClicked, this, [this] {
        if (const auto site = m_draft.site(); !site)
            m_form->reveal(site.error().field);
    });
    connect(m_share, &QPushButton::clicked, this, [this] { launch(share()); });
    connect(m_save, &QPushButton::clicked, this, &SiteDialog::askToTrust);
}

// The form refers to a member, and children outlive members.
SiteDialog::~SiteDialog()
{
    delete m_discovery.data();
    m_form->disconnect(this);
    delete m_form;
}

void SiteDialog::arrange()
{
    for (ScriptView *pane : {m_file, m_findings})
        m_panes->addTab(pane, pane->accessibleName());
    m_panes->addTab(m_shared, m_sharedFile->accessibleName());
    showPane(m_findings, false);
    showPane(m_shared, false);
    m_findings->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_busy->setRange(0, 0);
    m_busy->setTextVisible(false);
    m_share->setToolTip(tr("A copy for other people, with no user name, home folder or ssh alias in it"));

    QHBoxLayout *halves = makeHalves(m_form, m_panes);
    setUpDialog(*this, {},
                makeColumn({m_notice, m_busy, halves, m_problem, makeRow({m_share, nullptr, m_close, m_save})}, 10));
    for (QPushButton *button : findChildren<QPushButton *>())
        button->setAutoDefault(false);
    m_save->setDefault(true);
}

void SiteDialog::showPane(QWidget *pane, bool shown)
{
    if (!shown && m_panes->currentWidget() == pane)
        m_panes->setCurrentWidget(m_file);
    m_panes->setTabVisible(m_panes->indexOf(pane), shown);
}

void SiteDialog::discover(Cluster &cluster)
{
    setWindowTitle(tr("Add a site"));
    m_notice->inform(tr("Looking at the partitions, accounts, storage and software of %1. Nothing is changed there.")
                         .arg(cluster.site().name));
    m_form->load();
    m_form->showProblem({});
    for (QWidget *part : std::initializer_list<QWidget *>{m_form, m_share, m_save})
        part->setEnabled(false);
    // It must not outlive the cluster.
    m_discovery = new SiteDiscovery(cluster, &cluster);
    connect(m_discovery, &SiteDiscovery::finished, this, [this, &cluster] { showDiscovered(cluster.identity()); });
    m_discovery->start();
}

void SiteDialog::showDiscovered(const Identity &owner)
{
    m_owner = owner;
    QStringList lines;
    QStringList failed;
    for (const Finding &finding : m_discovery->findings()) {
        lines << finding.line();
        if (finding.verdict == Finding::Verdict::Fails)
            failed << finding.step;
    }
    m_findings->setScript(lines.join(u'\n'));
    showPane(m_findings, true);
    showDraft(SiteDraft(m_discovery->site()));
    if (failed.isEmpty())
        m_notice->inform(tr("This is what the site told Cloister. The folders for jobs and environments are guesses: "
                            "check them, then save."));
    else
        m_notice->warn(tr("These could not be read, and are left for you to fill in: %1.")
                           .arg(QLocale().createSeparatedList(failed)),
                       tr("Show why"));
}

void SiteDialog::edit(const SiteDraft &draft, const Identity &owner)
{
    setWindowTitle(tr("Edit a site"));
    m_owner = owner;
    showDraft(draft);
}

void SiteDialog::import(const SiteDraft &draft)
{
    setWindowTitle(tr("Import a site"));
    showDraft(draft);
    m_isFromOthers = true;
    if (const QString host = draft.value("host"); !host.isEmpty() && !host.contains(u'@'))
        m_notice->inform(tr("This file names no user. Add yours to the login, or type it when you choose the site."));
}

void SiteDialog::showDraft(const SiteDraft &draft)
{
    m_draft = draft;
    m_busy->hide();
    m_form->setEnabled(true);
    m_form->load();
    present();
    m_form->reveal("name");
}

void SiteDialog::present()
{
    const Result<Site> site = m_draft.site();
    const std::optional<Failure> problem = failureIn(site);
    const bool isInView = m_form->showProblem(problem);
    m_problem->warn(problem && !isInView ? problem->message : QString(), tr("Show me"));
    m_file->setScript(m_draft.text());
    m_share->setEnabled(!problem);
    m_save->setEnabled(!problem);
}

void SiteDialog::followEdit(const QString &field)
{
    m_hasEdits |= m_file->toPlainText() != m_draft.text() || field == u"id";
    present();
    showPane(m_shared, false);
    const auto line = static_cast<int>(m_draft.lineOf(field));
    m_file->setTextCursor(QTextCursor(m_file->document()->findBlockByNumber(line - 1)));
    m_file->centerCursor();
}

// The user's own sites are never asked about, so this is the one time for someone else's.
void SiteDialog::askToTrust()
{
    const Site site = m_draft.site().value_or(Site());
    if (!m_isFromOthers || isTrusted(site)) {
        askToSave();
        return;
    }
    confirm(this,
            tr("This file says where you log in, and may contain commands that run there as you. Save it only if you "
               "trust its author."),
            describePermissions(permissionsOf(site)), tr("Trust and save"), tr("Cancel"), [this] {
                m_isFromOthers = false;
                askToSave();
            });
}

void SiteDialog::askToSave()
{
    if (!m_draft.wouldOverwrite()) {
        save();
        return;
    }
    confirm(this, tr("Replace your site “%1”?").arg(m_draft.id()),
            tr("%1 exists already. A copy of it will be kept. To have both, give this one another short name.")
                .arg(m_draft.savePath()),
            tr("Replace"), tr("Cancel"), [this] { save(); });
}

void SiteDialog::save()
{
    const auto result = m_draft.save();
    if (!result) {
        m_notice->showFailure(result.error());
        return;
    }
    m_hasEdits = false;
    QStringList news{tr("Saved as %1.").arg(m_draft.savePath())};
    if (result->site.listed)
        news << tr("It is on the welcome page now.");
    if (!result->copyPath.isEmpty())
        news << tr("The earlier file, with any comments, is kept as %1.").arg(QFileInfo(result->copyPath).fileName());
    m_notice->inform(news.join(u' '));
    present();
    m_close->setFocus();
    emit saved(result->site);
}

Task<> SiteDialog::share()
{
    m_share->setEnabled(false);
    const auto work = [draft = m_draft, owner = m_owner] { return shareSite(draft, owner); };
    const Result<SharedSite> shared = co_await onThreadPool(this, work);
    present();
    if (!shared) {
        m_notice->showFailure(shared.error());
        co_return;
    }
    m_sharedFile->setScript(shared->text);
    if (shared->notes.isEmpty())
        m_sharedNotes->inform(tr("Others add this copy with Sites > Import a site file."));
    else
        m_sharedNotes->warn(shared->notes.join(u'\n'));
    showPane(m_shared, true);
    m_panes->setCurrentWidget(m_shared);
    saveAs(this, m_draft.fileName(), shared->text.toUtf8(), m_notice);
}

void SiteDialog::reject()
{
    if (!m_hasEdits) {
        QDialog::reject();
        return;
    }
    confirm(this, tr("Close without saving?"), tr("Your changes to this site will be lost."), tr("Close"),
            tr("Keep editing"), [this] { QDialog::reject(); });
}

} // namespace cloister
