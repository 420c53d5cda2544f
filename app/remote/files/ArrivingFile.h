#pragma once

#include "remote/files/TransferPlan.h"
#include "remote/system/FileDescriptor.h"

namespace cloister {

// A file or link that is being downloaded. It has a temporary name until it is whole.
// After one step has failed the others do nothing.
class ArrivingFile
{
public:
    // It goes on after the first `offset` bytes of what is at `temporaryPath`.
    ArrivingFile(const FileCopy &copy, QByteArray temporaryPath, Bytes offset = 0);

    void append(QByteArrayView bytes);
    void abandon(const QString &reason);
    // Gives it its own name, unless something other than what it replaces has that name by now.
    void place(const QByteArray &path);
    void removeTemporary() const;

    // Empty while all is well.
    const QString &problem() const { return m_problem; }
    bool ranOutOfSpace() const { return m_ranOutOfSpace; }

private:
    bool check(bool succeeded);
    bool seal();

    const FileCopy &m_copy;
    QByteArray m_temporaryPath;
    FileDescriptor m_file;
    QString m_problem;
    bool m_ranOutOfSpace = false;
};

} // namespace cloister
