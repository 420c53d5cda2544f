#include "remote/openssh/Askpass.h"

#include "base/Command.h"
#include "base/Text.h"

#include <QDir>

#include <array>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cloister {

namespace {

// Open at both ends, so that neither this nor the script waits for the other to open it.
bool openPipe(QFile &pipe, const QString &path)
{
    pipe.close();
    const QByteArray name = QFile::encodeName(path);
    const int descriptor =
        mkfifo(name.constData(), 0600) == 0 ? ::open(name.constData(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
    return descriptor >= 0
           && pipe.open(descriptor, QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle);
}

} // namespace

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
    return fail({"ssh", Tr::tr("There is no folder for ssh's prompts and socket."),
                 Tr::tr("These are full, read-only or forbid programs: %1").arg(parents.join(", "_L1)),
                 Tr::tr("Set TMPDIR to another.")});
}

bool Askpass::openUnder(const QString &parent)
{
    const QTemporaryDir &folder = m_folder.emplace(parent + "/cloister-XXXXXX"_L1);
    if (!folder.isValid())
        return false;
    QFile script(folder.filePath("askpass"));
    const QByteArray text = "#!/bin/sh\n" + scriptResource("askpass").toUtf8();
    return script.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)
           && script.write(text) == text.size() && script.flush()
           && access(QFile::encodeName(script.fileName()).constData(), X_OK) == 0
           && openPipe(m_prompts, folder.filePath("prompts")) && openPipe(m_answers, folder.filePath("answers"));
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
    std::array<char, 4096> buffer{};
    if (const ssize_t size = ::read(m_prompts.handle(), buffer.data(), buffer.size()); size > 0)
        m_unread.append(buffer.data(), size);
    const QByteArrayList fields = m_unread.split('\0');
    if (fields.size() < 3)
        return std::nullopt;
    m_unread = fields.sliced(2).join('\0');
    return Request{QString::fromUtf8(fields[0]), withoutControls(decodeText(fields[1]))};
}

void Askpass::answer(const QString &text)
{
    // A second line would be taken for the answer to the next prompt.
    m_answers.write(text.section(u'\n', 0, 0).toUtf8() + '\n');
}

} // namespace cloister
