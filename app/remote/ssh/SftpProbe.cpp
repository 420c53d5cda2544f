#include "remote/ssh/SftpProbe.h"

#include "remote/ssh/SshSession.h"

#include <array>

namespace cloister {

namespace {

// A packet starts with four bytes of length and its type.
constexpr qsizetype sftpHeaderSize = 5;
constexpr std::array<char, 9> sftpInitPacket{0, 0, 0, 5, 1, 0, 0, 0, 3};
constexpr char sftpVersionType = 2;

} // namespace

SftpProbe::SftpProbe(LIBSSH2_SESSION *session)
    : m_session(session)
{
}

int SftpProbe::run()
{
    while (m_stage != Stage::Done) {
        const int result = call();
        if (result == LIBSSH2_ERROR_EAGAIN || isFatalSshError(result))
            return result;
        if (result >= 0 || m_stage == Stage::Close)
            m_stage = static_cast<Stage>(qToUnderlying(m_stage) + 1);
        else
            m_stage = m_channel ? Stage::Close : Stage::Done;
    }
    return 0;
}

bool SftpProbe::hasSftp() const
{
    return m_reply.size() >= sftpHeaderSize && m_reply[0] == '\0' && m_reply[sftpHeaderSize - 1] == sftpVersionType;
}

int SftpProbe::call()
{
    switch (m_stage) {
    case Stage::Open:
        m_channel = libssh2_channel_open_session(m_session);
        return m_channel ? 0 : libssh2_session_last_errno(m_session);
    case Stage::Request:
        return libssh2_channel_process_startup(m_channel, "subsystem", 9, "sftp", 4);
    case Stage::Greet:
        return static_cast<int>(libssh2_channel_write(m_channel, sftpInitPacket.data(), sftpInitPacket.size()));
    case Stage::Listen:
        return listen();
    case Stage::Close:
        return libssh2_channel_free(m_channel);
    case Stage::Done:
        break;
    }
    return 0;
}

int SftpProbe::listen()
{
    std::array<char, 1024> buffer{};
    while (m_reply.size() < sftpHeaderSize) {
        // Unread errors would hide the end of the output.
        if (libssh2_channel_read_stderr(m_channel, buffer.data(), buffer.size()) > 0)
            continue;
        const ssize_t size = libssh2_channel_read(m_channel, buffer.data(), buffer.size());
        if (size < 0)
            return static_cast<int>(size);
        if (size == 0)
            return libssh2_channel_eof(m_channel) != 0 ? 0 : LIBSSH2_ERROR_EAGAIN;
        m_reply.append(buffer.data(), size);
    }
    return 0;
}

} // namespace cloister
