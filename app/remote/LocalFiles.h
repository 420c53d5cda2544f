#pragma once

#include "model/Command.h"
#include "model/Files.h"

#include <QFile>
#include <QObject>
#include <QTimer>

namespace cloister {

// This computer's end of a transfer. Failures are the system's own words, after the file's name.

// At `offset`, provided that it is still the file that was listed.
Result<void> openSource(QFile &file, const FileCopy &copy, Bytes offset);
// At the end of what has arrived so far.
Result<void> openPart(QFile &file, const FileCopy &copy);
Result<void> finishPart(QFile &file, const FileCopy &copy);
Failure fileFailure(const QFile &file);
Failure changedFailure(const FileCopy &copy);

// Copies between two folders of this computer, a piece at a time. It prints the bytes done so far, as Upload and
// Download do.
class LocalCopy : public QObject
{
    Q_OBJECT

public:
    LocalCopy(QList<FileCopy> copies, QObject *parent);

signals:
    void output(const QByteArray &bytes);
    void finished(const cloister::Exit &exit);

private:
    Result<void> step();

    QList<FileCopy> m_copies;
    QFile m_source;
    QFile m_part;
    Bytes m_done = 0;
    QTimer m_pace;
};

} // namespace cloister
