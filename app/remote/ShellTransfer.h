#pragma once

#include "model/Command.h"

#include <QFile>
#include <QObject>

namespace cloister {

// This computer's end of resources/scripts/copy-files.sh, which copies files over a command's input and output.
class ShellTransfer : public QObject
{
    Q_OBJECT

public:
    explicit ShellTransfer(const Command &transfer);

    Command script() const;
    void read(const QByteArray &bytes);
    void readErrors(const QByteArray &bytes);
    // How the transfer ended, given how the script did.
    Exit conclude(const Exit &exit);

signals:
    void requested(const QByteArray &bytes);
    void progressed(cloister::Bytes done);
    // The script can be stopped.
    void settled();

private:
    enum class Stage { Greeting, Offset, Copy, Confirmation, Settled };

    Result<void> step();
    Result<void> beginFile();
    Result<void> finishFile();
    Result<void> sendPieces(Bytes arrived);
    Result<void> storePiece();
    void request(const QStringList &fields);
    void settle(const Exit &exit);

    bool m_isUpload;
    QList<FileCopy> m_copies;
    QByteArray m_greeting;
    Stage m_stage = Stage::Greeting;
    QFile m_file;
    QByteArray m_unread;
    QByteArray m_errors;
    Bytes m_done = 0; // In earlier files
    Exit m_exit;
};

} // namespace cloister
