#include "demo/shell/Statement.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

class StatementReader
{
public:
    StatementReader(const QString &text, qsizetype &at, const Expander &expand)
        : m_text(text)
        , m_at(at)
        , m_expand(expand)
    {
    }

    Statement read()
    {
        m_statement.start = m_at;
        bool goesOn = true;
        while (goesOn && m_at < m_text.size() && m_statement.problem.isEmpty())
            goesOn = readPiece();
        endWord();
        if (m_target)
            refuse("syntax error: a file's name must follow >");
        return m_statement;
    }

private:
    bool take(QStringView piece)
    {
        const bool isNext = QStringView(m_text).sliced(m_at).startsWith(piece);
        m_at += isNext ? piece.size() : 0;
        return isNext;
    }

    // False once the statement has ended.
    bool readPiece()
    {
        if (readRedirection())
            return true;
        for (const QString &joint : {u"&&"_s, u"||"_s, u"|"_s, u"&"_s}) {
            if (take(joint)) {
                m_statement.joint = joint;
                return false;
            }
        }
        const QChar c = m_text[m_at++];
        if (c == u'\n' || c == u';')
            return false;
        if (c.isSpace())
            endWord();
        else if (c == u'#' && !m_isInWord)
            m_at += QStringView(m_text).sliced(m_at).left(QStringView(m_text).sliced(m_at).indexOf(u'\n')).size();
        else if (u"<()`"_s.contains(c))
            refuse(u"the demo does not know what %1 does here."_s.arg(c));
        else
            readWordPiece(c);
        return true;
    }

    bool readRedirection()
    {
        if (!m_isInWord && take(u"2>&1")) {
            m_statement.errors = {"&1"};
            return true;
        }
        // Both reach the same screen or log.
        if (take(u">&2") || (!m_isInWord && take(u"1>&2")))
            return true;
        const bool isErrors = !m_isInWord && take(u"2>");
        const bool isBoth = !isErrors && take(u"&>");
        if (!isErrors && !isBoth && !take(u">"))
            return false;
        endWord();
        if (isBoth)
            m_statement.errors = {"&1"};
        m_target = &(isErrors ? m_statement.errors : m_statement.output).emplace(QString(), take(u">"));
        return true;
    }

    void readWordPiece(QChar c)
    {
        if (c == u'\\') {
            if (!take(u"\n") && m_at < m_text.size())
                add(m_text[m_at++]);
        } else if (c == u'\'' || c == u'"') {
            readQuoted(c);
        } else if (c == u'$') {
            const QStringList parts = expansion().split(u' ');
            for (qsizetype i = 0; i < parts.size(); ++i) {
                if (i > 0)
                    endWord();
                if (!parts[i].isEmpty())
                    add(parts[i]);
            }
        } else if (c == u'~' && !m_isInWord && !m_text.mid(m_at, 1).contains(QRegularExpression("\\w"))) {
            add(m_expand("HOME").value_or(QString()));
        } else {
            add(c);
            m_word.isPattern |= c == u'*' || c == u'?';
        }
    }

    void readQuoted(QChar quote)
    {
        add({});
        while (m_at < m_text.size()) {
            const QChar c = m_text[m_at++];
            if (c == quote)
                return;
            const bool isLive = quote == u'"';
            if (isLive && c == u'\\' && m_at < m_text.size() && uR"("\$`)"_s.contains(m_text[m_at]))
                add(m_text[m_at++]);
            else
                add(isLive && c == u'$' ? expansion() : QString(c));
        }
        refuse(u"unexpected EOF while looking for matching `%1'"_s.arg(quote));
    }

    // What follows a $.
    QString expansion()
    {
        static const QRegularExpression form(R"(\G(?:([A-Za-z_]\w*|[\d?]|\(.*?\))|\{(.*?)(?::-(.*?))?\}))");
        const QRegularExpressionMatch match = form.match(m_text, m_at);
        if (!match.hasMatch())
            return "$";
        m_at = match.capturedEnd();
        const auto value = m_expand(match.captured(1) + match.captured(2));
        if (!value)
            refuse(u"the demo cannot work out $%1."_s.arg(match.captured()));
        return value.value_or(QString()).isEmpty() ? match.captured(3) : value.value_or(QString());
    }

    void add(const QString &piece)
    {
        constexpr qsizetype longest = 65'536;
        m_isInWord = true;
        if (m_word.text.size() + piece.size() > longest)
            refuse("Argument list too long");
        else
            m_word.text += piece;
    }

    void endWord()
    {
        if (!std::exchange(m_isInWord, false))
            return;
        const Statement::Word word = std::exchange(m_word, {});
        if (m_target)
            std::exchange(m_target, nullptr)->path = word.text;
        else
            m_statement.words << word;
    }

    void refuse(const QString &problem)
    {
        if (m_statement.problem.isEmpty())
            m_statement.problem = problem;
    }

    const QString &m_text;
    qsizetype &m_at;
    const Expander &m_expand;
    Statement m_statement;
    Statement::Word m_word;
    bool m_isInWord = false;
    Statement::Target *m_target = nullptr; // The next word names this
};

} // namespace

Statement readStatement(const QString &text, qsizetype &at, const Expander &expand)
{
    return StatementReader(text, at, expand).read();
}

} // namespace cloister::demo
