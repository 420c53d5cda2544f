#pragma once

#include <QDateTime>
#include <QList>
#include <QMap>
#include <QString>

#include <nlohmann/json.hpp>

#include <chrono>
#include <optional>

// Teaches nlohmann_json the types that Cloister's values are made of.
namespace nlohmann {

template<>
struct adl_serializer<QString>
{
    template<typename J>
    static void to_json(J &json, const QString &text)
    {
        json = text.toStdString();
    }
    template<typename J>
    static void from_json(const J &json, QString &text)
    {
        text = QString::fromStdString(json.template get<std::string>());
    }
};

template<>
struct adl_serializer<QDateTime>
{
    template<typename J>
    static void to_json(J &json, const QDateTime &time)
    {
        json = time.isValid() ? J(time.toUTC().toString(Qt::ISODate)) : J();
    }
};

template<>
struct adl_serializer<std::chrono::seconds>
{
    template<typename J>
    static void to_json(J &json, std::chrono::seconds length)
    {
        json = length.count();
    }
};

template<typename T>
struct adl_serializer<QMap<QString, T>>
{
    template<typename J>
    static void to_json(J &json, const QMap<QString, T> &map)
    {
        json = J::object();
        for (const auto &[key, value] : map.asKeyValueRange())
            json[key.toStdString()] = value;
    }
    template<typename J>
    static void from_json(const J &json, QMap<QString, T> &map)
    {
        for (const auto &item : json.items())
            map.insert(QString::fromStdString(item.key()), item.value().template get<T>());
    }
};

} // namespace nlohmann

namespace cloister {

using Json = nlohmann::ordered_json;

template<typename T>
Json orNull(const std::optional<T> &value)
{
    return value ? Json(*value) : Json();
}

inline Json orNull(const QString &text)
{
    return text.isEmpty() ? Json() : Json(text);
}

// A list of what `convert` makes of each item.
template<typename Items, typename Convert>
Json jsonList(const Items &items, const Convert &convert)
{
    Json list = Json::array();
    for (const auto &item : items)
        list.push_back(convert(item));
    return list;
}

} // namespace cloister
