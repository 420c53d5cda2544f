#pragma once

#include "remote/Connection.h"
#include "remote/openssh/Askpass.h"
#include "remote/ssh/SshConfig.h"

#include <QProcess>

namespace cloister {

// An ssh that holds one login for others to share. It ends with this, or with Cloister.
class OpenSshMaster : public QObject
{
    Q_OBJECT

public:
    OpenSshMaster(SshConfig config, QStringList publishedFingerprints, AskUser askUser);
    ~OpenSshMaster() override;

    // Blocks.
    Result<void> logIn();
    QString socket() const;

signals:
    void ended();

private:
    bool isReady();
    QStringList arguments() const;
    Result<void> answer(const Askpass::Request &request);
    Result<void> showNotice();
    QString takePrinted();

    SshConfig m_config;
    QStringList m_publishedFingerprints;
    AskUser m_askUser;
    Askpass m_askpass;
    QProcess m_process;
    QProcess m_readinessCheck;
    QStringList m_answered; // The prompts, never the answers
};

} // namespace cloister
