#pragma once

#include <QByteArray>

#include <utility>

namespace cloister {

// An open file or socket, which is closed with this.
class FileDescriptor
{
public:
    explicit FileDescriptor(int number = -1)
        : m_number(number)
    {
    }
    FileDescriptor(FileDescriptor &&other) noexcept
        : m_number(std::exchange(other.m_number, -1))
    {
    }
    FileDescriptor &operator=(FileDescriptor &&other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~FileDescriptor() { close(); }

    int number() const { return m_number; }
    bool isOpen() const { return m_number >= 0; }
    // A network file system may report a full quota only now.
    bool close();
    void makeNonBlocking() const;
    // False, with errno set, unless all of it was written.
    bool write(QByteArrayView bytes) const;

private:
    int m_number;
};

// One read of a pipe or terminal. Empty at its end, or if it is non-blocking and nothing has come.
QByteArray readAvailable(int descriptor);

} // namespace cloister
