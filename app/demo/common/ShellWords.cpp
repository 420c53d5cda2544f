#include "demo/common/ShellWords.h"

namespace cloister::demo {

QStringList splitCommand(QStringView text)
{
    QStringList words;
    std::optional<QString> word;
    QChar quote;
    const auto append = [&word](QStringView piece) { word = word.value_or(QString()) + piece.toString(); };
    for (qsizetype at = 0; at < text.size() && (text[at] != u'\n' || !quote.isNull()); ++at) {
        const QChar c = text[at];
        if (c == u'\\' && quote != u'\'' && at + 1 < text.size()) {
            if (text[++at] != u'\n')
                append(text.sliced(at, 1));
        } else if (c == quote || (quote.isNull() && (c == u'\'' || c == u'"'))) {
            quote = quote.isNull() ? c : QChar();
            append({});
        } else if (!c.isSpace() || !quote.isNull()) {
            append(text.sliced(at, 1));
        } else if (word) {
            words << *word;
            word.reset();
        }
    }
    if (word)
        words << *word;
    return words;
}

QStringList scriptSetting(const QString &script, const QString &name)
{
    const qsizetype start = script.indexOf(u'\n' + name + u'=');
    if (start < 0)
        return {};
    const QStringView value = QStringView(script).sliced(start + name.size() + 2);
    if (!value.startsWith(u'('))
        return splitCommand(value);
    return splitCommand(value.left(value.indexOf(u")\n")).sliced(1));
}

} // namespace cloister::demo
