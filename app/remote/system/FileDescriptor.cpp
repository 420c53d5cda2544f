#include "remote/system/FileDescriptor.h"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace cloister {

bool FileDescriptor::close()
{
    return !isOpen() || ::close(std::exchange(m_number, -1)) == 0;
}

void FileDescriptor::makeNonBlocking() const
{
    fcntl(m_number, F_SETFL, O_NONBLOCK);
}

bool FileDescriptor::write(QByteArrayView bytes) const
{
    while (!bytes.isEmpty()) {
        const ssize_t size = ::write(m_number, bytes.data(), size_t(bytes.size()));
        if (size <= 0)
            return false;
        bytes = bytes.sliced(size);
    }
    return true;
}

QByteArray readAvailable(int descriptor)
{
    std::array<char, 4096> buffer{};
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    return size > 0 ? QByteArray(buffer.data(), size) : QByteArray();
}

} // namespace cloister
