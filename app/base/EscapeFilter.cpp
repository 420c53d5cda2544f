#include "base/EscapeFilter.h"

#include <algorithm>
#include <utility>

namespace cloister {

namespace {

constexpr char escapeByte = '\x1b';
constexpr char c1Lead = '\xc2'; // In UTF-8 the C1 controls are C2 80 to C2 9F
constexpr qsizetype longestParameters = 80;
constexpr int mostRepeats = 1000;

bool isPrintable(char byte)
{
    return byte >= ' ' && byte <= '~';
}

// libvterm has room for 16 parameters and checks neither their number nor their size.
bool areModest(QByteArrayView parameters)
{
    int count = 1;
    int digits = 0;
    for (const char byte : parameters) {
        digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
        count += int(byte == ';' || byte == ':');
        if (count > 16 || digits > 4)
            return false;
    }
    return parameters.size() < longestParameters;
}

// libvterm keeps left and right margins that a narrower screen has no room for.
bool allowsSideMargins(const QByteArray &parameters)
{
    const auto isMarginMode = [](const QByteArray &mode) { return mode.toInt() == 69; };
    return parameters.startsWith('?')
           && std::ranges::any_of(parameters.sliced(1).replace(':', ';').split(';'), isMarginMode);
}

bool drawsProgress(QByteArrayView parameters, char command)
{
    return QByteArrayView("mKABCDEFG").contains(command)
           && std::ranges::all_of(parameters, [](char byte) { return byte >= '0' && byte <= ';'; });
}

} // namespace

EscapeFilter::EscapeFilter(Keep keep)
    : m_keep(keep)
{
}

QByteArray EscapeFilter::filter(QByteArrayView bytes)
{
    QByteArray passed;
    passed.reserve(bytes.size());
    for (const char byte : bytes) {
        const State state = std::exchange(m_state, State::Text);
        if (state == State::Escape && isPrintable(byte)) {
            readEscape(byte, passed);
        } else if (state == State::Sequence && isPrintable(byte)) {
            readSequence(byte, passed);
        } else if (state == State::String && byte != escapeByte && byte != '\n') {
            // It also ends with its line, so that one that is never closed cannot hide all that follows.
            m_state = byte == '\a' ? State::Text : State::String;
        } else if (state == State::AfterC2 && (uchar(byte) & 0xc0) == 0x80) {
            if (uchar(byte) >= 0xa0)
                passed.append(c1Lead).append(byte);
        } else {
            readText(byte, passed);
        }
    }
    return passed;
}

void EscapeFilter::reset()
{
    *this = EscapeFilter(m_keep);
}

void EscapeFilter::readText(char byte, QByteArray &passed)
{
    if (byte == escapeByte) {
        m_state = State::Escape;
        m_parameters.clear();
        return;
    }
    m_lastLetter = isPrintable(byte) ? byte : '\0';
    if (byte == c1Lead)
        m_state = State::AfterC2;
    else if (m_keep == Keep::Screen || uchar(byte) >= ' ' || QByteArrayView("\n\r\t\b").contains(byte))
        passed += byte;
}

void EscapeFilter::readEscape(char byte, QByteArray &passed)
{
    if (byte < '0') {
        m_state = State::Escape;
        m_parameters = (m_parameters + byte).left(longestParameters);
    } else if (byte == '[') {
        m_state = State::Sequence;
        m_parameters.clear();
    } else if (QByteArrayView("]PX^_").contains(byte)) {
        m_state = State::String;
    } else if (m_keep == Keep::Screen && byte != '\\' && m_parameters.size() <= 2) {
        // Both restore the cursor, but only after the second does libvterm check that it is still on the screen.
        passed += m_parameters.isEmpty() && byte == '8' ? QByteArray("\x1b[?1048l") : escapeByte + m_parameters + byte;
    }
}

void EscapeFilter::readSequence(char byte, QByteArray &passed)
{
    if (byte < '@') {
        m_state = State::Sequence;
        m_parameters = (m_parameters + byte).left(longestParameters);
        return;
    }
    if (!areModest(m_parameters) || allowsSideMargins(m_parameters)
        || (m_keep == Keep::Progress && !drawsProgress(m_parameters, byte)))
        return;
    // "Repeat" is spelt out, as libvterm never returns from repeating a character that has no width.
    if (byte != 'b')
        passed += "\x1b[" + m_parameters + byte;
    else if (m_lastLetter != '\0')
        passed.append(std::clamp(m_parameters.toInt(), 1, mostRepeats), m_lastLetter);
}

} // namespace cloister
