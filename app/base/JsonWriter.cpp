#include "base/JsonWriter.h"

#include "base/Units.h"

#include <charconv>

namespace cloister {

namespace {

bool standsBareInJson(QChar letter)
{
    return letter >= u' ' && letter <= u'~' && letter != u'"' && letter != u'\\';
}

// JSON lets the C1 controls stand bare too, but a terminal would obey them.
QByteArray escapedForJson(QStringView text)
{
    constexpr QStringView special = u"\"\\\b\f\n\r\t";
    constexpr QStringView letters = u"\"\\bfnrt";
    QString escaped;
    for (const QChar letter : text) {
        if (const qsizetype known = special.indexOf(letter); known >= 0)
            escaped.append(u'\\').append(letters[known]);
        else if (letter < u' ' || (letter >= u'\x80' && letter < u'\xa0'))
            escaped += QString::asprintf("\\u%04x", letter.unicode());
        else
            escaped += letter;
    }
    return escaped.toUtf8();
}

void putTwoDigits(char *place, int number)
{
    place[0] = static_cast<char>('0' + number / 10);
    place[1] = static_cast<char>('0' + number % 10);
}

} // namespace

JsonWriter::JsonWriter(Sink sink)
    : m_sink(std::move(sink))
    , m_buffer(64 * KiB, Qt::Uninitialized)
    , m_start(m_buffer.data())
{
}

void JsonWriter::write(QStringView text)
{
    char *place = extend(text.size() + 2);
    *place++ = '"';
    for (const QChar letter : text) {
        if (!standsBareInJson(letter)) {
            m_used -= text.size() + 2;
            append('"' + escapedForJson(text).toStdString() + '"');
            return;
        }
        *place++ = letter.toLatin1();
    }
    *place = '"';
}

// QDateTime::toString would take as long as all the rest of a job.
void JsonWriter::write(const QDateTime &time)
{
    const QDateTime utc = time.timeSpec() == Qt::UTC ? time : time.toUTC();
    int year = 0;
    int month = 0;
    int day = 0;
    utc.date().getDate(&year, &month, &day);
    if (year < 1 || year > 9999) {
        if (time.isValid())
            write(Json(time));
        else
            append("null");
        return;
    }
    const int second = utc.time().msecsSinceStartOfDay() / 1000;
    constexpr QByteArrayView form = R"("YYYY-MM-DDThh:mm:ssZ")";
    char *place = std::ranges::copy(form, extend(form.size())).out - form.size();
    putTwoDigits(place + 1, year / 100);
    place += 3;
    for (const int part : {year % 100, month, day, second / 3600, second / 60 % 60, second % 60}) {
        putTwoDigits(place, part);
        place += 3;
    }
}

void JsonWriter::write(const Json &json)
{
    if (json.is_string()) {
        write(json.get<QString>());
    } else if (json.is_structured()) {
        begin(json.is_object() ? '{' : '[');
        for (const auto &[key, value] : json.items()) {
            beginItem();
            if (json.is_object()) {
                write(QString::fromStdString(key));
                append(": ");
            }
            write(value);
        }
        end(json.is_object() ? '}' : ']');
    } else {
        append(json.dump());
    }
}

void JsonWriter::writeInteger(qint64 number)
{
    constexpr qsizetype longest = 20;
    char *place = extend(longest);
    m_used -= place + longest - std::to_chars(place, place + longest, number).ptr;
}

void JsonWriter::begin(char bracket)
{
    *extend(1) = bracket;
    ++m_depth;
    m_isEmpty = true;
}

void JsonWriter::end(char bracket)
{
    --m_depth;
    if (!std::exchange(m_isEmpty, false))
        breakLine();
    *extend(1) = bracket;
    if (m_depth == 0)
        flush();
}

void JsonWriter::makeRoom(qsizetype size)
{
    flush();
    m_buffer.resize(std::max(m_buffer.size(), size));
    m_start = m_buffer.data();
}

void JsonWriter::flush()
{
    m_sink({m_start, std::exchange(m_used, 0)});
}

} // namespace cloister
