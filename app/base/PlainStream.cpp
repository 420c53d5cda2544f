#include "base/PlainStream.h"

#include "base/Text.h"

#include <QRegularExpression>

#include <utility>

namespace cloister {

QString PlainStream::add(QByteArrayView bytes)
{
    QString text = m_decoder(bytes);
    if (text.isEmpty())
        return {};
    if (std::exchange(m_endedInReturn, text.endsWith(u'\r')) && text.startsWith(u'\n'))
        text.removeFirst();
    text = m_openEscape + text.replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n');

    // Bounded, so that a sequence that never ends cannot hold back the rest.
    static const QRegularExpression openEscape(R"(\x1b(\[[ -?]{0,64}|\][^\x07\x1b\n]{0,1024}\x1b?)?\z)");
    m_openEscape = openEscape.match(text).captured();
    return withoutControls(text.chopped(m_openEscape.size()));
}

} // namespace cloister
