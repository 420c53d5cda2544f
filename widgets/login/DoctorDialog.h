#pragma once

#include "cluster/doctor/Doctor.h"
#include "cluster/session/Sites.h"
#include "widgets/login/PromptQueue.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace cloister {

class AllSites;
class Notice;

// `cloister doctor` in the window. It uses a site's login if that is open, and otherwise makes one for the check.
class DoctorDialog : public QDialog
{
    Q_OBJECT

public:
    // It starts at once on `inView`, if that is online.
    DoctorDialog(const AllSites &open, const Cluster *inView, QWidget *parent);
    ~DoctorDialog() override;

private:
    Result<Site> typedSite() const;
    void check();
    void stop();
    void add(const Finding &finding);
    void setChecking(bool isChecking);
    void openTerminal();

    const AllSites &m_open;
    std::optional<Site> m_inView;
    PromptQueue m_prompts{this};
    std::unique_ptr<Sites> m_sites;
    std::unique_ptr<Cluster> m_ownCluster;
    QPointer<Doctor> m_doctor;
    QLineEdit *m_site;
    QPushButton *m_check;
    QPushButton *m_copy;
    QPushButton *m_save;
    QPlainTextEdit *m_report;
    Notice *m_notice;
};

} // namespace cloister
