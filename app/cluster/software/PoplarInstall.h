#pragma once

#include "cluster/storage/Transfer.h"
#include "model/PoplarForm.h"

namespace cloister {

// Uploads an SDK's tarball unless it is unpacked already, then runs the plan's script. Deleting it stops both.
class PoplarInstall : public QObject
{
    Q_OBJECT

public:
    PoplarInstall(Session &session, PoplarPlan plan);

    void start();
    Bytes resumedFrom() const { return m_upload.resumedFrom(); }

signals:
    void uploadProgressed(double fraction, const QString &words);
    // The connection went during the upload, which goes on by itself after the next sign-in.
    void interrupted(const QString &words);
    void stepStarted(const QString &title);
    void logged(const QByteArray &bytes);
    void finished(const cloister::Result<void> &result);

private:
    void followUpload();
    void runScript();
    void finishScript(const Exit &exit);

    Session &m_session;
    PoplarPlan m_plan;
    Transfer m_upload;
    QByteArray m_openLine;
    QByteArray m_lastErrors;
};

} // namespace cloister
