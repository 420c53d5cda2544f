#pragma once

#include <QStringDecoder>

namespace cloister {

// Makes plain text of UTF-8 output that may be cut anywhere: in a character, a CRLF or an escape sequence.
class PlainStream
{
public:
    // As much as is certain so far, with \n for line ends and no other controls but tabs.
    QString add(QByteArrayView bytes);

private:
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_openEscape;
    bool m_endedInReturn = false;
};

} // namespace cloister
