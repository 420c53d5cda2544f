#pragma once

#include <QByteArray>
#include <QList>

namespace cloister {

// A reply of resources/scripts/dispatcher.sh.
struct Frame
{
    enum class Kind { Waiting, Ready, Output, PackedOutput, Error, Status, End };

    Kind kind = Kind::End;
    int slot = 0;
    QByteArray data;
};

// Picks frames out of a login shell's output, whatever else it prints and however it is cut up.
class FrameReader
{
public:
    explicit FrameReader(const QByteArray &tag = {});

    QList<Frame> read(const QByteArray &bytes);

    // The end of what was not a frame, which may say why the shell never became ready.
    QByteArray noise() const { return m_noise + m_partialLine; }
    void addNoise(QByteArrayView bytes);

private:
    void readLine(QByteArrayView line, QList<Frame> &frames);

    QByteArray m_tag;
    QByteArray m_partialLine;
    QByteArray m_noise;
};

} // namespace cloister
