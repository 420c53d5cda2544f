#include "cluster/software/PoplarInstall.h"

#include "base/Text.h"
#include "tools/software/Poplar.h"

namespace cloister {

PoplarInstall::PoplarInstall(SiteSession &session, PoplarPlan plan)
    : m_session(session)
    , m_plan(std::move(plan))
    // Nothing is kept in that folder but earlier uploads.
    , m_upload(session, {.sources = {QFile::encodeName(QFileInfo(m_plan.tarball.path).absoluteFilePath())},
                         .destination = m_plan.uploads.toUtf8(),
                         .followsNamedLinks = true,
                         .replacesAll = true})
{
    connect(&m_upload, &Transfer::changed, this, &PoplarInstall::followUpload);
}

void PoplarInstall::start()
{
    m_session.connection().ask(poplar::hostQuery(m_plan, true), this, [this](const Result<PoplarHost> &host) {
        if (!host)
            emit finished(fail(host.error()));
        else if (host->hasSdk || m_plan.tarball.isMadeUp)
            runScript();
        else
            m_upload.start();
    });
}

void PoplarInstall::followUpload()
{
    const QList<FileProblem> &problems = m_upload.report().problems;
    switch (m_upload.state()) {
    case Transfer::State::Preparing:
        break;
    case Transfer::State::Copying:
        emit uploadProgressed(m_upload.fraction(), tr("Uploading: %1").arg(m_upload.statusText()));
        break;
    case Transfer::State::Stopped:
    case Transfer::State::Incomplete:
        if (m_session.connection().isOpen())
            emit finished(fail({"transfer", tr("The tarball could not be uploaded."),
                                problems.isEmpty() ? m_upload.statusText() : problems.first().reason,
                                tr("Install it again to continue where it stopped.")}));
        else
            emit interrupted(m_upload.statusText());
        break;
    case Transfer::State::Done:
        runScript();
    }
}

void PoplarInstall::runScript()
{
    const Process *process = m_session.connection().start(m_plan.command, this);
    connect(process, &Process::output, this, [this](const QByteArray &bytes) {
        emit logged(bytes);
        QByteArrayList lines = (m_openLine + bytes).split('\n');
        m_openLine = lines.takeLast().left(KiB);
        for (const QByteArray &line : std::as_const(lines)) {
            if (line.startsWith("==> "))
                emit stepStarted(decodeText(line.sliced(4)));
        }
    });
    connect(process, &Process::errorOutput, this, [this](const QByteArray &bytes) {
        emit logged(bytes);
        m_lastErrors = (m_lastErrors + bytes).right(4 * KiB);
    });
    connect(process, &Process::finished, this, &PoplarInstall::finishScript);
}

void PoplarInstall::finishScript(const Exit &exit)
{
    m_session.expectChange(SiteSession::Change::Sdks);
    if (exit.succeeded()) {
        emit finished({});
        return;
    }
    constexpr auto mark = "Error: "_L1;
    const QString lastLine = decodeText(m_lastErrors).trimmed().section(u'\n', -1);
    if (exit.kind == Exit::Kind::Exited && lastLine.startsWith(mark))
        emit finished(fail({"install-poplar", lastLine.sliced(mark.size())}));
    else
        emit finished(fail({"install-poplar", tr("The installation did not finish: %1.").arg(exit.text()), lastLine,
                            tr("Running it again is safe.")}));
}

} // namespace cloister
