#pragma once

#include "base/Command.h"

#include <QStringDecoder>

namespace cloister {

// Collects what a query's command prints, and hands its reader whatever that can read ahead.
class CapturedOutput
{
public:
    using ReadAhead = std::function<qsizetype(QStringView)>;

    CapturedOutput(bool isText, ReadAhead readAhead);

    void addOutput(const QByteArray &bytes);
    void addErrors(const QByteArray &bytes) { m_errors += bytes; }
    Output take(const Exit &exit);

private:
    bool m_isText;
    ReadAhead m_readAhead;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_text;
    qsizetype m_leftOver = 0; // By the last reading
    QByteArray m_bytes;
    QByteArray m_errors;
};

} // namespace cloister
