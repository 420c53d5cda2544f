#include "remote/CapturedOutput.h"

#include <utility>

namespace cloister {

CapturedOutput::CapturedOutput(bool isText, ReadAhead readAhead)
    : m_isText(isText)
    , m_readAhead(std::move(readAhead))
{
}

void CapturedOutput::addOutput(const QByteArray &bytes)
{
    m_bytes += bytes;
    const qsizetype lineEnd = m_readAhead ? bytes.lastIndexOf('\n') : -1;
    if (lineEnd < 0)
        return;
    // Only whole lines are decoded, since a piece may end inside a character.
    const qsizetype whole = m_bytes.size() - bytes.size() + lineEnd + 1;
    m_text += QString::fromUtf8(QByteArrayView(m_bytes).first(whole));
    m_bytes = m_bytes.sliced(whole);
    // Text that holds no whole record is searched again only once it has doubled.
    if (m_text.size() > 2 * m_unreadSize) {
        m_text.remove(0, m_readAhead(m_text));
        m_unreadSize = m_text.size();
    }
}

Output CapturedOutput::take(const Exit &exit)
{
    if (m_isText)
        m_text += QString::fromUtf8(std::exchange(m_bytes, {}));
    return {std::exchange(m_text, {}), QString::fromUtf8(m_errors), exit, std::exchange(m_bytes, {})};
}

} // namespace cloister
