#pragma once

#include "model/Command.h"

namespace cloister {

// Something that takes one channel of an SSH session, as a state machine of non-blocking calls.
class SshTask
{
public:
    enum class Progress { None, Some, SessionLost };

    SshTask() = default;
    virtual ~SshTask() = default; // The session frees a channel that is still open
    Q_DISABLE_COPY_MOVE(SshTask)

    virtual void write(const QByteArray & /*bytes*/) {}
    virtual void resize(QSize /*size*/) {}
    virtual void stop() = 0;

    // Makes whichever calls are due. If one leaves a packet half sent, the next step repeats that call.
    virtual Progress step() = 0;
    // libssh2 keeps the state of a channel's opening in the session, so only one may be at it.
    virtual bool isOpening() const = 0;
    virtual bool isDone() const = 0;

    virtual Exit exit() const = 0;
    virtual QByteArray takeOutput() = 0;
    virtual QByteArray takeErrors() { return {}; }
};

} // namespace cloister
