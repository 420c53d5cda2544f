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
    if (!m_isText) {
        m_bytes += bytes;
        return;
    }
    const qsizetype known = m_text.size();
    m_text.resize(known + m_decoder.requiredSpace(bytes.size()));
    m_text.truncate(m_decoder.appendToBuffer(m_text.data() + known, bytes) - m_text.constData());
    // Text that holds no whole record is searched again only once it has doubled.
    if (m_readAhead && m_text.size() > 2 * m_leftOver) {
        m_text.remove(0, m_readAhead(m_text));
        m_leftOver = m_text.size();
    }
}

Output CapturedOutput::take(const Exit &exit)
{
    return {std::exchange(m_text, {}), QString::fromUtf8(m_errors), exit, std::exchange(m_bytes, {})};
}

} // namespace cloister
