#include "remote/openssh/Askpass.h"

#include "base/Command.h"
#include "base/Text.h"
#include "model/LoginFailure.h"
#include "remote/system/FileAccess.h"

#include <QDir>
#include <QFileInfo>

namespace cloister {

Result<void> Askpass::open()
{
    // A socket's path has about 100 bytes, of which ssh takes 17.
    constexpr qsizetype longestParent = 60;
    QStringList parents{qEnvironmentVariable("XDG_RUNTIME_DIR"), QDir::tempPath(), "/tmp", QDir::homePath()};
    parents.removeAll(QString());
    parents.removeDuplicates();
    for (const QString &parent : std::as_const(parents)) {
        if (QFile::encodeName(parent).size() <= longestParent && openUnder(parent))
            return {};
    }
    return fail(loginFailure(
        Failure::Kind::NoConnection, Tr::tr("Cloister found no temporary folder that ssh can use."),
        Tr::tr("These are full, are read-only, or do not allow programs to run: %1").arg(parents.join(", "_L1)),
        Tr::tr("Set TMPDIR to another folder.")));
}

bool Askpass::openUnder(const QString &parent)
{
    const QTemporaryDir &folder = m_folder.emplace(parent + "/cloister-XXXXXX"_L1);
    if (!folder.isValid())
        return false;
    m_prompts = os::makeNamedPipe(QFile::encodeName(folder.filePath("prompts")));
    m_answers = os::makeNamedPipe(QFile::encodeName(folder.filePath("answers")));
    QFile script(folder.filePath("askpass"));
    const QByteArray text = "#!/bin/sh\n" + scriptResource("askpass").toUtf8();
    return script.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)
           && script.write(text) == text.size() && script.flush() && QFileInfo(script.fileName()).isExecutable()
           && m_prompts.isOpen() && m_answers.isOpen();
}

QProcessEnvironment Askpass::environment() const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SSH_ASKPASS", folder() + "/askpass"_L1);
    environment.insert("SSH_ASKPASS_REQUIRE", "force");
    environment.remove("SSH_ASKPASS_PROMPT");
    // Before 8.4, OpenSSH asks only where there seems to be a display.
    if (environment.value("DISPLAY").isEmpty())
        environment.insert("DISPLAY", "none");
    return environment;
}

std::optional<Askpass::Request> Askpass::nextRequest()
{
    m_unread += readAvailable(m_prompts.number());
    const QByteArrayList fields = m_unread.split('\0');
    if (fields.size() < 3)
        return std::nullopt;
    m_unread = fields.sliced(2).join('\0');
    return Request{QString::fromUtf8(fields[0]), withoutControls(decodeText(fields[1]))};
}

void Askpass::answer(const QString &text)
{
    // A second line would be taken for the answer to the next prompt.
    m_answers.write(text.section(u'\n', 0, 0).toUtf8().append('\n'));
}

} // namespace cloister
