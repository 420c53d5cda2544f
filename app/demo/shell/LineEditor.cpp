#include "demo/shell/LineEditor.h"

#include "base/Text.h"

#include <QRegularExpression>

#include <utility>

namespace cloister::demo {

LineEditor::Effect LineEditor::type(QChar key)
{
    static const QRegularExpression unfinished(R"(\A\x1b(\[[0-?]{0,16}|O)?\z)");
    if (key == u'\x03' || key == u'\r' || key == u'\n' || (key == u'\x04' && m_line.isEmpty()))
        return enter(key);
    m_sequence += key;
    if (m_sequence.contains(unfinished))
        return {};
    // Cursor keys have two spellings.
    return {edit(std::exchange(m_sequence, {}).replace("\x1bO"_L1, "\x1b["_L1))};
}

LineEditor::Effect LineEditor::enter(QChar key)
{
    const bool isInterrupt = key == u'\x03';
    const QString echo = moveTo(m_line.size()) + (isInterrupt ? "^C\r\n"_L1 : "\r\n"_L1);
    const QString line = std::exchange(m_line, {});
    m_cursor = m_recalled = 0;
    m_sequence.clear();
    if (isInterrupt)
        return {echo, QString(), true};
    if (line.trimmed().size() > 1 && m_history.value(0) != line)
        m_history.prepend(line);
    return {echo, key == u'\x04' ? u"exit"_s : line};
}

QString LineEditor::edit(const QString &key)
{
    static const QRegularExpression lastWord(R"(\S*\s*\z)");
    // A special key does what a control key does.
    static const QHash<QString, char> controls{{"\x1b[A", 'P'},  {"\x1b[B", 'N'},  {"\x1b[C", 'F'}, {"\x1b[D", 'B'},
                                               {"\x1b[H", 'A'},  {"\x1b[1~", 'A'}, {"\x1b[F", 'E'}, {"\x1b[4~", 'E'},
                                               {"\x1b[3~", 'D'}, {"\x7f", 'H'}};
    if (key.size() == 1 && key.front().isPrint())
        return replace(m_cursor, m_cursor, key);
    const qsizetype before = std::max<qsizetype>(0, m_cursor - 1);
    const qsizetype after = std::min(m_line.size(), m_cursor + 1);
    switch (controls.value(key, key.size() == 1 && key.front() < u' ' ? char(key.front().unicode() + '@') : ' ')) {
    case 'P':
        return recall(1);
    case 'N':
        return recall(-1);
    case 'F':
        return moveTo(after);
    case 'B':
        return moveTo(before);
    case 'A':
        return moveTo(0);
    case 'E':
        return moveTo(m_line.size());
    case 'D':
        return replace(m_cursor, after, {});
    case 'H':
        return replace(before, m_cursor, {});
    case 'U':
        return replace(0, m_cursor, {});
    case 'K':
        return replace(m_cursor, m_line.size(), {});
    case 'W':
        return replace(m_line.first(m_cursor).indexOf(lastWord), m_cursor, {});
    case 'I':
        return complete();
    default:
        return {};
    }
}

QString LineEditor::recall(int step)
{
    if (m_recalled + step < 0 || m_recalled + step > m_history.size())
        return {};
    if (m_recalled == 0)
        m_draft = m_line;
    m_recalled += step;
    return replace(0, m_line.size(), m_recalled == 0 ? m_draft : m_history[m_recalled - 1]);
}

// Adds as much as all the candidates share.
QString LineEditor::complete()
{
    const QString start = m_line.first(m_cursor).section(u' ', -1);
    const QStringList candidates =
        m_completer ? m_completer(start, m_line.first(m_cursor).trimmed() == start) : QStringList();
    QString shared = candidates.value(0);
    for (const QString &candidate : candidates) {
        while (!candidate.startsWith(shared))
            shared.chop(1);
    }
    if (candidates.size() == 1 && !shared.endsWith(u'/'))
        shared += u' ';
    return replace(m_cursor, m_cursor, shared.mid(start.size()));
}

QString LineEditor::replace(qsizetype from, qsizetype to, const QString &text)
{
    QString echo = moveTo(from);
    if (from < m_line.size())
        echo += "\x1b[J"_L1;
    m_line.replace(from, to - from, text);
    echo += m_line.sliced(from);
    m_cursor = m_line.size();
    // A terminal wraps only when the next character comes.
    if (from < m_cursor && (m_promptWidth + m_cursor) % m_width == 0)
        echo += " \r"_L1;
    return echo + moveTo(from + text.size());
}

QString LineEditor::moveTo(qsizetype position)
{
    const auto steps = [](qsizetype count, QChar forward, QChar back) {
        return count == 0 ? QString() : u"\x1b[%1%2"_s.arg(qAbs(count)).arg(count > 0 ? forward : back);
    };
    const qsizetype from = m_promptWidth + std::exchange(m_cursor, position);
    const qsizetype to = m_promptWidth + position;
    return steps(to / m_width - from / m_width, u'B', u'A') + steps(to % m_width - from % m_width, u'C', u'D');
}

} // namespace cloister::demo
