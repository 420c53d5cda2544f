#include "store/JsonSyntax.h"

#include "base/Text.h"

#include <QRegularExpression>
#include <QSet>

#include <sstream>

namespace cloister::store {

namespace {

using JsonEvent = Json::parse_event_t;

constexpr int deepestNesting = 32;
constexpr qsizetype mostKeys = 10'000;

struct Malformed
{
    QString problem;
    qsizetype offset = 0;
};

// The line of the byte before `offset`.
qsizetype lineBefore(const QByteArray &utf8, qsizetype offset)
{
    return QByteArrayView(utf8).first(std::clamp<qsizetype>(offset - 1, 0, utf8.size())).count('\n') + 1;
}

// Gives each event with the number of bytes read. It keeps no value, as with a callback the parser is quadratic in the
// length of a list.
void walkJson(const QByteArray &utf8, const std::function<void(JsonEvent, const Json &, qsizetype)> &visit)
{
    std::istringstream stream(utf8.toStdString());
    const auto inspect = [&](int depth, JsonEvent event, const Json &parsed) {
        const auto offset = static_cast<qsizetype>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        if (depth > deepestNesting)
            throw Malformed{Tr::tr("the text is nested more than %1 deep").arg(deepestNesting), offset};
        visit(event, parsed, offset);
        return event == JsonEvent::object_start || event == JsonEvent::array_start || event == JsonEvent::key;
    };
    std::ignore = Json::parse(stream, inspect, true, true);
}

// Throws what is wrong with it.
void checkShape(const QByteArray &utf8)
{
    QList<QSet<QString>> openObjects;
    walkJson(utf8, [&openObjects](JsonEvent event, const Json &parsed, qsizetype offset) {
        if (event == JsonEvent::object_start) {
            openObjects.emplace_back();
        } else if (event == JsonEvent::object_end) {
            openObjects.removeLast();
        } else if (event == JsonEvent::key) {
            const auto key = parsed.get<QString>();
            if (openObjects.last().contains(key))
                throw Malformed{Tr::tr("one object has \"%1\" twice").arg(excerpt(key)), offset};
            if (openObjects.last().size() == mostKeys)
                throw Malformed{Tr::tr("there are more than %1 fields in one object").arg(mostKeys), offset};
            openObjects.last().insert(key);
        }
    });
}

// Nothing where the file is text at all.
QString wrongKindOfFile(const QByteArray &utf8)
{
    if (utf8.trimmed().isEmpty())
        return Tr::tr("the file is empty");
    if (utf8.startsWith("{\\rtf"))
        return Tr::tr("this is rich text (RTF), not plain text. In TextEdit, choose Format > Make Plain Text and save");
    if (utf8.trimmed().startsWith("```"))
        return Tr::tr("the ``` lines that mark code in Markdown must be taken out");
    if (utf8.startsWith("PK\x03\x04"))
        return Tr::tr("this is a word processor's document or a ZIP archive, not plain text");
    if (utf8.left(2).contains('\0'))
        return Tr::tr("this is not UTF-8 text. It may be UTF-16 with no byte-order mark. Open the file in an editor "
                      "and save it as UTF-8");
    return {};
}

// `words` are the parser's, and `rest` is the line from the byte at which it stopped.
QString likelyCause(const QString &words, const QString &line, const QString &rest)
{
    static const QRegularExpression missingComma(R"(unexpected (string literal|'\{'|'\['); expected '[\]}]')");
    static const QRegularExpression curlyQuote(u"[“”„‘’]"_s);
    static const QRegularExpression oddSpace(R"(\A[\x{a0}\x{2000}-\x{200d}\x{202f}\x{3000}\x{feff}])");
    if (words.contains(missingComma))
        return Tr::tr("a comma is missing, here or at the end of the line before");
    if (words.contains("forbidden character after backslash"_L1))
        return Tr::tr("a backslash in quotes must be written twice");
    if (rest.contains(oddSpace))
        return Tr::tr("there is a non-breaking or invisible space, as pasted from a web page");
    if (line.contains(curlyQuote))
        return Tr::tr("there is a curly quote where JSON needs a straight one (\")");
    if (rest.startsWith(u'\''))
        return Tr::tr("there is a single quote where JSON needs a double one (\")");
    if (rest.startsWith(u'#'))
        return Tr::tr("a comment must start with //, not #");
    if (words.contains("U+000A"_L1) && words.contains("must be escaped"_L1))
        return Tr::tr("a quote is not closed on its line. Inside quotes, write a new line as \\n");
    if (words.contains("unexpected end of input"_L1))
        return Tr::tr("the file ends before its brackets are closed");
    if (words.contains("invalid literal"_L1))
        return Tr::tr("there is a word without quotes. Only numbers, true, false and null need no quotes");
    return excerpt(words);
}

Failure syntaxFailure(const QByteArray &utf8, const QString &name, const Json::parse_error &error)
{
    static const QRegularExpression trailingComma(R"(,(?:\s|//[^\n]*+|/\*.*?\*/)*+[\]}]\z)",
                                                  QRegularExpression::DotMatchesEverythingOption);
    if (const QString kind = wrongKindOfFile(utf8); !kind.isEmpty())
        return lineFailure(name, 1, kind);

    const auto offset = std::clamp<qsizetype>(static_cast<qsizetype>(error.byte), 1, utf8.size());
    const QRegularExpressionMatch comma = trailingComma.match(QString::fromUtf8(utf8.first(offset).right(4000)));
    const qsizetype line = lineBefore(utf8, offset) - comma.capturedView().count(u'\n');
    const QString lineText = QString::fromUtf8(utf8).section(u'\n', line - 1, line - 1);
    Failure failure = lineFailure(name, line,
                                  comma.hasMatch() ? Tr::tr("there is a comma before the closing bracket")
                                                   : likelyCause(QString::fromUtf8(error.what()).section(": "_L1, 1),
                                                                 lineText, QString::fromUtf8(utf8.mid(offset - 1, 4))));
    failure.detail = excerpt(lineText);
    return failure;
}

bool leadsTo(const QString &path, const QString &field)
{
    return field.startsWith(path)
           && (path.isEmpty() || field.size() == path.size() || QStringView(u".[").contains(field[path.size()]));
}

} // namespace

Result<Json> parseJsonText(const QByteArray &bytes, const QString &name)
{
    const Result<QString> text = decodeFile(bytes, name);
    if (!text) {
        const QString kind = wrongKindOfFile(bytes);
        return fail(kind.isEmpty() ? text.error() : lineFailure(name, 1, kind));
    }
    const QByteArray utf8 = text->toUtf8();
    try {
        checkShape(utf8);
        return Json::parse(utf8.begin(), utf8.end(), nullptr, true, true);
    } catch (const Json::parse_error &error) {
        return fail(syntaxFailure(utf8, name, error));
    } catch (const Json::exception &error) {
        return fail({name, Tr::tr("%1 is not valid JSON.").arg(name), excerpt(QString::fromUtf8(error.what()))});
    } catch (const Malformed &error) {
        return fail(lineFailure(name, lineBefore(utf8, error.offset), error.problem));
    }
}

qsizetype lineOfField(const QByteArray &bytes, const QString &field)
{
    struct Container
    {
        QString path;
        std::optional<qsizetype> nextIndex; // In a list
    };
    QList<Container> open;
    QString path;
    qsizetype longest = -1;
    qsizetype found = 0;
    const auto visit = [&](JsonEvent event, const Json &parsed, qsizetype offset) {
        if (event == JsonEvent::object_end || event == JsonEvent::array_end) {
            open.removeLast();
            return;
        }
        if (event == JsonEvent::key) {
            path = open.last().path + (open.size() > 1 ? u"."_s : QString()) + parsed.get<QString>();
        } else if (!open.isEmpty()) {
            if (auto &index = open.last().nextIndex)
                path = u"%1[%2]"_s.arg(open.last().path, QString::number((*index)++));
        }
        if (path.size() > longest && leadsTo(path, field))
            std::tie(longest, found) = std::pair(path.size(), offset);
        if (event == JsonEvent::object_start)
            open << Container{path, std::nullopt};
        else if (event == JsonEvent::array_start)
            open << Container{path, 0};
    };
    const QByteArray utf8 = decodeText(bytes).toUtf8();
    walkJson(utf8, visit);
    return lineBefore(utf8, found);
}

QString asSentence(const QString &problem)
{
    return problem.endsWith(u'?') ? problem : QString(problem + u'.');
}

Failure lineFailure(const QString &name, qsizetype line, const QString &problem)
{
    return {name, Tr::tr("%1, line %2: %3").arg(name, QString::number(line), asSentence(problem))};
}

} // namespace cloister::store
