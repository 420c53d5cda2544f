#pragma once

#include "cluster/Sites.h"
#include "widgets/parts/Notice.h"

class QLineEdit;
class QProgressBar;

namespace cloister {

// Offers the demo, the known sites, this machine and any host.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(const Sites &sites);

    void showChoices(const std::optional<Failure> &failure = {});
    void showConnecting(const QString &name);

signals:
    void chosen(const QString &site);
    void cancelled();

private:
    QPushButton *makeChoice(const QString &objectName, const QString &icon, const QString &title, const QString &text);
    QLayout *makeSiteChoices(const Sites &sites);
    void offerLogin(const Site &site);
    void listRecent();

    QWidget *m_choices;
    QLineEdit *m_host;
    QHBoxLayout *m_recent;
    Notice *m_notice;
    QWidget *m_progress;
    QLabel *m_progressText;
};

} // namespace cloister
