#pragma once

#include "model/Command.h"
#include "model/Files.h"

#include <QFile>
#include <QObject>
#include <QTimer>

namespace cloister {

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
