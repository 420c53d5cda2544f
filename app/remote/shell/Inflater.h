#pragma once

#include <QByteArray>

#include <memory>

struct z_stream_s; // NOLINT(readability-identifier-naming): zlib names it

namespace cloister {

// Unpacks one gzip stream, however it is cut up.
class Inflater
{
public:
    Inflater();
    ~Inflater();
    Q_DISABLE_COPY_MOVE(Inflater)

    void add(const QByteArray &packed);

    // The next piece of what was added, of a bounded size. Empty when there is no more for now.
    QByteArray take();

    // Whether the stream has ended, with the right checksum.
    bool isWhole() const;

private:
    std::unique_ptr<z_stream_s> m_stream;
    QByteArray m_packed;
    int m_result;
};

} // namespace cloister
