#include "remote/shell/Inflater.h"

#include "base/Units.h"

#include <zlib.h>

namespace cloister {

namespace {
constexpr int withGzipHeader = 16;
constexpr qsizetype largestPiece = 256 * KiB;
} // namespace

Inflater::Inflater()
    : m_stream(std::make_unique<z_stream>())
    , m_result(inflateInit2(m_stream.get(), MAX_WBITS + withGzipHeader))
{
}

Inflater::~Inflater()
{
    inflateEnd(m_stream.get());
}

void Inflater::add(const QByteArray &packed)
{
    if (m_result == Z_OK)
        m_packed += packed;
}

QByteArray Inflater::take()
{
    if (m_result != Z_OK)
        return {};
    QByteArray piece(largestPiece, Qt::Uninitialized);
    m_stream->next_in = reinterpret_cast<Bytef *>(m_packed.data());
    m_stream->avail_in = static_cast<uInt>(m_packed.size());
    m_stream->next_out = reinterpret_cast<Bytef *>(piece.data());
    m_stream->avail_out = static_cast<uInt>(piece.size());
    // Z_BUF_ERROR only says that it waits for more.
    if (const int result = inflate(m_stream.get(), Z_NO_FLUSH); result != Z_BUF_ERROR)
        m_result = result;
    m_packed.remove(0, m_packed.size() - m_stream->avail_in);
    piece.chop(m_stream->avail_out);
    piece.squeeze();
    return piece;
}

bool Inflater::isWhole() const
{
    return m_result == Z_STREAM_END;
}

} // namespace cloister
