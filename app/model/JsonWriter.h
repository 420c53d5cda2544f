#pragma once

#include "model/Json.h"

#include <concepts>
#include <functional>

namespace cloister {

// Prints what Json::dump(2) would, without building the document first: a large cluster's is 25 MB.
// A type of your own is written by an overload of writeJson(JsonWriter &, const T &).
class JsonWriter
{
public:
    using Sink = std::function<void(QByteArrayView text)>;

    // The sink gets the text in pieces, and the last of it when the outermost object or list ends.
    explicit JsonWriter(Sink sink);

    void beginObject() { begin('{'); }
    void endObject() { end('}'); }

    template<typename T>
    void item(const T &value)
    {
        beginItem();
        write(value);
    }

    template<typename T>
    void field(QByteArrayView key, const T &value)
    {
        beginField(key);
        write(value);
    }

    // Null for an empty text.
    void fieldOrNull(QByteArrayView key, QStringView text);

private:
    void write(QStringView text);
    void write(const QString &text) { write(QStringView(text)); }
    void write(const QDateTime &time);
    void write(std::chrono::seconds length) { writeInteger(length.count()); }
    void write(const Json &json);

    template<typename T>
    void write(const T &value)
    {
        if constexpr (std::same_as<T, bool>)
            append(value ? QByteArrayView("true") : QByteArrayView("false"));
        else if constexpr (std::integral<T>)
            writeInteger(value);
        else if constexpr (std::floating_point<T>)
            write(Json(value));
        else
            writeJson(*this, value);
    }

    template<typename T>
    void write(const std::optional<T> &value)
    {
        if (value)
            write(*value);
        else
            append("null");
    }

    template<typename T>
    void write(const QList<T> &items)
    {
        begin('[');
        for (const T &value : items)
            item(value);
        end(']');
    }

    void writeInteger(qint64 number);
    void begin(char bracket);
    void end(char bracket);
    void beginItem();
    void beginField(QByteArrayView key);
    void breakLine();
    void append(QByteArrayView text);
    char *extend(qsizetype size);
    void flush();

    Sink m_sink;
    std::vector<char> m_buffer;
    qsizetype m_used = 0;
    qsizetype m_depth = 0;
    bool m_isEmpty = true; // The innermost object or list has no item yet
};

} // namespace cloister
