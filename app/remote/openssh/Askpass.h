#pragma once

#include "base/Result.h"
#include "remote/system/FileDescriptor.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <optional>

namespace cloister {

// Receives ssh's prompts and answers them. A private folder holds resources/scripts/askpass.sh and two pipes, so an
// answer is never in a file, an argument or the environment.
class Askpass
{
public:
    struct Request
    {
        QString kind; // SSH_ASKPASS_PROMPT: "confirm", "none" for a notice, or empty
        QString text;
    };

    Result<void> open();

    // Short enough for a socket to be made in it.
    QString folder() const { return m_folder ? m_folder->path() : QString(); }
    QProcessEnvironment environment() const;

    // Does not wait.
    std::optional<Request> nextRequest();
    void answer(const QString &text);

private:
    bool openUnder(const QString &parent);

    std::optional<QTemporaryDir> m_folder;
    FileDescriptor m_prompts;
    FileDescriptor m_answers;
    QByteArray m_unread;
};

} // namespace cloister
