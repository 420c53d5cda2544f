#pragma once

#include "base/Command.h"

namespace cloister {

// Collects what a query's command prints, and hands its reader whatever that can read ahead.
class CapturedOutput
{
public:
    CapturedOutput(bool isText, ReadAhead readAhead);

    void addOutput(const QByteArray &bytes);
    void addErrors(const QByteArray &bytes) { m_errors += bytes; }
    Output take(const Exit &exit);

private:
    bool m_isText;
    ReadAhead m_readAhead;
    QString m_text;
    qsizetype m_unreadSize = 0; // What the reader left of the text last time
    QByteArray m_bytes;         // Not decoded yet
    QByteArray m_errors;
};

} // namespace cloister
