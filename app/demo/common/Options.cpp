#include "demo/common/Options.h"

#include "base/Text.h"
#include "demo/common/ToolErrors.h"

namespace cloister::demo {

namespace {

QString dashed(const QString &name)
{
    return (name.size() == 1 ? "-"_L1 : "--"_L1) + name;
}

class OptionReader
{
public:
    OptionReader(QString tool, QStringList arguments, const QString &known)
        : m_tool(std::move(tool))
        , m_left(std::move(arguments))
    {
        for (const QString &entry : splitWords(known)) {
            const bool takesValue = entry.endsWith(u'=');
            const QStringList names = entry.chopped(takesValue ? 1 : 0).split(u'|');
            QStringList spellings;
            for (const QString &name : names) {
                spellings << dashed(name);
                m_known.insert(dashed(name), {names.last(), takesValue});
            }
            m_help += u"  %1%2\n"_s.arg(spellings.join(", "_L1), takesValue ? " VALUE"_L1 : ""_L1);
        }
    }

    Options read(Options::Order order)
    {
        while (!m_left.isEmpty() && !m_options.answer) {
            const QString word = m_left.takeFirst();
            if (word == u"--") {
                m_options.rest << std::exchange(m_left, {});
            } else if (word.startsWith("--"_L1)) {
                take(word.section(u'=', 0, 0),
                     word.contains(u'=') ? std::optional(word.section(u'=', 1)) : std::nullopt);
            } else if (word.startsWith(u'-') && word.size() > 1) {
                takeLetters(word);
            } else {
                m_options.rest << word;
                if (order == Options::Order::OptionsFirst)
                    m_options.rest << std::exchange(m_left, {});
            }
        }
        return m_options;
    }

private:
    struct Known
    {
        QString name;
        bool takesValue = false;
    };

    void takeLetters(const QString &word)
    {
        for (qsizetype at = 1; at < word.size() && !m_options.answer; ++at) {
            const QString spelling = dashed(word.sliced(at, 1));
            if (m_known.value(spelling).takesValue && at + 1 < word.size()) {
                take(spelling, word.sliced(at + 1));
                return;
            }
            take(spelling, std::nullopt);
        }
    }

    void take(const QString &spelling, const std::optional<QString> &attached)
    {
        const Known option = m_known.value(spelling);
        if (spelling == u"--help")
            m_options.answer = {m_help.isEmpty() ? u"The demo's %1 takes no options.\n"_s.arg(m_tool)
                                                 : u"The demo's %1 knows these options:\n%2"_s.arg(m_tool, m_help)};
        else if (option.name.isEmpty())
            m_options.answer = toolError(
                m_tool,
                u"unrecognized option '%1'\nThe demo knows only the usual options. '%2 --help' lists them."_s.arg(
                    spelling, m_tool),
                2);
        else if (attached || !option.takesValue)
            m_options.values.insert(option.name, attached.value_or(QString()));
        else if (m_left.isEmpty())
            m_options.answer = toolError(m_tool, u"option '%1' requires an argument"_s.arg(spelling), 2);
        else
            m_options.values.insert(option.name, m_left.takeFirst());
    }

    QString m_tool;
    QStringList m_left;
    QHash<QString, Known> m_known;
    QString m_help;
    Options m_options;
};

} // namespace

Options Options::parse(const QString &tool, const QStringList &arguments, const QString &known, Order order)
{
    return OptionReader(tool, arguments, known).read(order);
}

bool Options::admits(const QString &name, const QStringList &candidates) const
{
    return !has(name) || std::ranges::any_of(values[name].split(u','), [&candidates](const QString &value) {
        return candidates.contains(value, Qt::CaseInsensitive);
    });
}

} // namespace cloister::demo
