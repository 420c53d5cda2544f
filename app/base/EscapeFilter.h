#pragma once

#include <QByteArray>

namespace cloister {

// Stands between a cluster's output and a terminal, and lets through only whole sequences that are known to be
// harmless. Control strings never pass: they are what reaches the clipboard and the window's title.
class EscapeFilter
{
public:
    enum class Keep {
        Screen,   // What vim and htop need
        Progress, // Colours, and the cursor movements of progress bars
    };

    explicit EscapeFilter(Keep keep);

    // A sequence that is cut off is held back until its end arrives.
    QByteArray filter(QByteArrayView bytes);
    void reset();

private:
    enum class State { Text, AfterC2, Escape, Sequence, String };

    void readText(char byte, QByteArray &passed);
    void readEscape(char byte, QByteArray &passed);
    void readSequence(char byte, QByteArray &passed);

    Keep m_keep;
    State m_state = State::Text;
    QByteArray m_parameters;
    char m_lastLetter = 0;
};

} // namespace cloister
