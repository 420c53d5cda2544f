#include "base/Text.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <QTranslator>

namespace cloister {

namespace {

// The text, and whether any of the bytes were not valid.
std::pair<QString, bool> decodeBytes(const QByteArray &bytes)
{
    // Otherwise it would wait for the rest of an unfinished last character, and drop it.
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (text.contains(u'\r'))
        text.replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n');
    return {text, decoder.hasError()};
}

QStringView takeDigits(QStringView &text)
{
    qsizetype end = 0;
    while (end < text.size() && text[end].isDigit())
        ++end;
    QStringView digits = text.first(end);
    text = text.sliced(end);
    while (digits.startsWith(u'0'))
        digits = digits.sliced(1);
    return digits;
}

// Chooses the English form of a text with a count: "%n job(s) (is|are) waiting". Qt would need a compiled translation
// for that, and so its Linguist tools in every build. Any translation that is installed later is asked first.
class EnglishPlurals : public QTranslator
{
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }

    QString translate(const char * /*context*/, const char *source, const char * /*disambiguation*/,
                      int count) const override
    {
        if (count < 0)
            return {};
        static const QRegularExpression forms(R"((?<=\w)\((e?s)\)|\(([^()|]*)\|([^()|]*)\))");
        return QString::fromUtf8(source).replace(forms, count == 1 ? uR"(\2)"_s : uR"(\1\3)"_s);
    }
};

void installEnglishPlurals()
{
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

QString decodeText(const QByteArray &bytes)
{
    return decodeBytes(bytes).first;
}

Result<QString> decodeFile(const QByteArray &bytes, const QString &name)
{
    const auto [text, hasError] = decodeBytes(bytes);
    if (!hasError)
        return text;
    const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
    return fail({name, Tr::tr("%1, line %2: this is not UTF-8 text. It may be in an older encoding, such as "
                              "Windows-1252. Open the file in an editor and save it as UTF-8.")
                           .arg(name, QString::number(line))});
}

QString withoutControls(const QString &text)
{
    static const QRegularExpression controls(
        R"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)?|[\x00-\x08\x0b-\x1f\x7f-\x9f])");
    return QString(text).remove(controls);
}

QString excerpt(QStringView text)
{
    constexpr qsizetype limit = 600;
    text = text.trimmed();
    const QString start = withoutControls(text.left(limit).toString());
    return text.size() > limit ? start + u'…' : start;
}

QStringList splitWords(const QString &text)
{
    return text.simplified().split(u' ', Qt::SkipEmptyParts);
}

QStringList distinct(QStringList texts)
{
    texts.removeAll(QString());
    texts.removeDuplicates();
    return texts;
}

bool naturalLess(QStringView left, QStringView right)
{
    while (!left.isEmpty() && !right.isEmpty()) {
        if (left.front().isDigit() && right.front().isDigit()) {
            const QStringView leftNumber = takeDigits(left);
            const QStringView rightNumber = takeDigits(right);
            if (leftNumber.size() != rightNumber.size())
                return leftNumber.size() < rightNumber.size();
            if (leftNumber != rightNumber)
                return leftNumber < rightNumber;
        } else if (left.front().toLower() != right.front().toLower()) {
            return left.front().toLower() < right.front().toLower();
        } else {
            left = left.sliced(1);
            right = right.sliced(1);
        }
    }
    return left.size() < right.size();
}

} // namespace cloister
