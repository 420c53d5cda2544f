#pragma once

#include "base/Json.h"

#include <algorithm>
#include <concepts>
#include <cstring>
#include <functional>
#include <utility>

namespace cloister {

// Prints what Json::dump(2) would, without building the document first: a large cluster's is 25 MB.
// A type of your own is written by an overload of writeJson(JsonWriter &, const T &).
class JsonWriter
{
public:
    using Sink = std::function<void(QByteArrayView text)>;

    // The sink gets the text in pieces, and the last of it when the outermost object or list ends.
    explicit JsonWriter(Sink sink);
    ~JsonWriter() = default;
    Q_DISABLE_COPY_MOVE(JsonWriter)

    void beginObject() { begin('{'); }
    void endObject() { end('}'); }

    template<typename T>
    void item(const T &value)
    {
        beginItem();
        write(value);
    }

    template<typename T>
    void field(std::string_view key, const T &value)
    {
        beginField(key);
        write(value);
    }

    // Null for an empty text.
    void fieldOrNull(std::string_view key, QStringView text)
    {
        beginField(key);
        if (text.isEmpty())
            append("null");
        else
            write(text);
    }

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
            append(value ? std::string_view("true") : std::string_view("false"));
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

    // These three are inline so that a field's name, whose length is then a constant, is copied without a call.
    void beginField(std::string_view key)
    {
        beginItem();
        char *place = extend(std::ssize(key) + 4);
        *place = '"';
        std::memcpy(place + 1, key.data(), key.size());
        std::ranges::copy(std::string_view("\": "), place + 1 + key.size());
    }

    void beginItem()
    {
        if (!std::exchange(m_isEmpty, false))
            *extend(1) = ',';
        breakLine();
    }

    void breakLine()
    {
        *extend(1) = '\n';
        for (qsizetype level = 0; level < m_depth; ++level)
            append("  ");
    }

    void append(std::string_view text) { std::memcpy(extend(std::ssize(text)), text.data(), text.size()); }
    void flush();
    void makeRoom(qsizetype size);

    // Gives the place of that many more bytes.
    char *extend(qsizetype size)
    {
        if (m_used + size > m_buffer.size())
            makeRoom(size);
        m_used += size;
        return m_start + m_used - size;
    }

    Sink m_sink;
    QByteArray m_buffer;
    char *m_start; // Of the buffer, whose data() would check each time that it is not shared
    qsizetype m_used = 0;
    qsizetype m_depth = 0;
    bool m_isEmpty = true; // The innermost object or list has no item yet
};

} // namespace cloister
