#include "widgets/login/DoctorDialog.h"

#include "cluster/sites/AllSites.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/Packs.h"
#include "widgets/login/LoginTerminalDialog.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/ScriptView.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

namespace cloister {

DoctorDialog::DoctorDialog(const AllSites &open, const Cluster *inView, QWidget *parent)
    : QDialog(parent)
    , m_open(open)
    , m_inView(inView ? std::optional(inView->site()) : std::nullopt)
    , m_sites(Doctor::rereadSites())
    , m_site(new QLineEdit(inView ? inView->site().name : Sites::recent().value(0)))
    , m_check(makeButton(tr("Check"), "check", "primary"))
    , m_copy(makeButton(tr("Copy"), "copyReport"))
    , m_save(makeButton(tr("Save…"), "saveReport"))
    , m_report(new ScriptView("None", "report", tr("Report")))
    , m_notice(new Notice)
{
    resizeDialog(*this, {1000, 620});
    m_site->setObjectName("checkedSite");
    m_site->setAccessibleName(tr("Site"));
    m_site->setPlaceholderText(tr("A site's name, or user@host"));
    m_report->setPlaceholderText(tr("Each step is listed here, from looking up the name to the site's tools."));
    QPushButton *terminal = makeButton(tr("Log in on a terminal…"), "loginTerminal");
    terminal->setToolTip(tr("For a site that first wants a new password, or shows a QR code"));
    QPushButton *close = makeCloseButton(*this, tr("Close"), "closeReport");
    QVBoxLayout *column = makeColumn({makeRow({makeLabel(tr("Site")), m_site, m_check}), m_report, m_notice,
                                      makeParagraph(tr("The report is for a help desk. It names your account, hosts "
                                                       "and folders, but no password, code or private key."),
                                                    "muted"),
                                      makeRow({terminal, nullptr, m_copy, m_save, close})},
                                     10);
    setUpDialog(*this, tr("Check a site"), column);
    m_check->setDefault(true);
    m_copy->setEnabled(false);
    m_save->setEnabled(false);

    connect(m_check, &QPushButton::clicked, this, &DoctorDialog::check);
    connect(terminal, &QPushButton::clicked, this, &DoctorDialog::openTerminal);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_report->toPlainText() + u'\n');
        m_notice->inform(tr("The report is on the clipboard."));
    });
    connect(m_save, &QPushButton::clicked, this,
            [this] { saveAs(this, "cloister-report.txt", m_report->toPlainText().toUtf8() + '\n', m_notice); });
    if (inView && inView->isOnline())
        check();
}

DoctorDialog::~DoctorDialog()
{
    stop();
}

Result<Site> DoctorDialog::typedSite() const
{
    if (m_inView && m_site->text() == m_inView->name)
        return *m_inView;
    const Result<Site> site = m_sites->resolve(m_site->text());
    if (site && namesFile(m_site->text()) && !isTrusted(*site) && !m_open.find(*site))
        return fail({.message = tr("Open this file from the welcome page first, which shows what it can do.")});
    return site;
}

void DoctorDialog::check()
{
    stop();
    m_sites = Doctor::rereadSites();
    m_report->clear();
    m_notice->hide();
    for (const Finding &finding : Doctor::preamble(*m_sites))
        add(finding);

    const auto site = typedSite();
    Cluster *cluster = site ? m_open.find(*site) : nullptr;
    if (!site || (site->isSimulated() && !cluster)) {
        add(Finding::of(tr("Site"), site ? Failure{.message = tr("Open this demo first.")} : site.error()));
        return;
    }
    if (!cluster || !(cluster->isOnline() || site->isSimulated())) {
        m_ownCluster = std::make_unique<Cluster>(*site, *m_sites);
        cluster = m_ownCluster.get();
    }
    m_doctor = new Doctor(*cluster, cluster);
    connect(m_doctor, &Doctor::found, this, &DoctorDialog::add);
    connect(m_doctor, &Doctor::finished, this, [this] { setChecking(false); });
    setChecking(true);
    m_doctor->start(m_prompts.prompterFor(*cluster));
}

void DoctorDialog::stop()
{
    delete m_doctor.data();
    m_ownCluster.reset();
}

void DoctorDialog::add(const Finding &finding)
{
    m_report->appendPlainText(finding.line());
    m_copy->setEnabled(true);
    m_save->setEnabled(true);
}

void DoctorDialog::setChecking(bool isChecking)
{
    m_check->setEnabled(!isChecking);
    m_check->setText(isChecking ? tr("Checking…") : tr("Check"));
}

void DoctorDialog::openTerminal()
{
    const auto site = typedSite();
    if (!site)
        m_notice->showFailure(site.error());
    else if (site->access != Site::Access::Ssh)
        m_notice->warn(tr("%1 is not reached over SSH.").arg(site->name));
    else
        (new LoginTerminalDialog(*site, this))->open();
}

} // namespace cloister
