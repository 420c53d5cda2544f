#include "schedulers/kubernetes/Objects.h"

#include "base/Command.h"
#include "base/Yaml.h"

namespace cloister::kube {

namespace {
const Json &nothing()
{
    static const Json null;
    return null;
}
} // namespace

Field Field::operator[](const char *key) const
{
    const auto found = m_json->find(key);
    return Field(found != m_json->end() ? *found : nothing());
}

QString Field::text() const
{
    if (m_json->is_string())
        return m_json->get<QString>();
    return m_json->is_number() || m_json->is_boolean() ? QString::fromStdString(m_json->dump()) : QString();
}

QList<Field> Field::items() const
{
    QList<Field> fields;
    for (const Json &item : m_json->is_array() ? *m_json : nothing())
        fields << Field(item);
    return fields;
}

Labels Field::labels() const
{
    Labels texts;
    for (const auto &item : (m_json->is_object() ? *m_json : nothing()).items())
        texts.insert(QString::fromStdString(item.key()), Field(item.value()).text());
    return texts;
}

Amounts Field::amounts() const
{
    Amounts found;
    const Labels texts = labels();
    for (const auto &[resource, text] : texts.asKeyValueRange()) {
        if (const auto amount = parseQuantity(text))
            found.insert(resource, *amount);
    }
    return found;
}

Field Field::condition(const char *type) const
{
    for (const Field &item : (*this)["status"]["conditions"].items()) {
        if (item["type"].text() == QLatin1StringView(type))
            return item;
    }
    return Field(nothing());
}

Json Field::embedded() const
{
    return parseDocuments(text(), {}).value_or(Objects()).value(0);
}

Result<Objects> parseObjects(const QString &text, const QString &tool)
{
    auto documents = parseDocuments(text, tool);
    if (!documents)
        return documents;
    if (documents->isEmpty())
        return fail(unexpectedOutput(tool, text));

    Objects objects;
    for (Json &document : *documents) {
        const QString kind = Field(document)["kind"].text();
        if (!Field(document)["items"].json().is_array()) {
            if (kind.isEmpty() || kind == u"Status" || kind.endsWith(u"List"))
                return fail(unexpectedOutput(tool, text));
            objects << std::move(document);
            continue;
        }
        for (Json &item : document["items"]) {
            // The server's own lists, such as NodeList, name the kind once.
            if (item.is_object() && !item.contains("kind"))
                item["kind"] = kind.left(kind.lastIndexOf(u"List"));
            objects << std::move(item);
        }
    }
    return objects;
}

QList<Field> ofKind(const Objects &objects, const char *kind)
{
    QList<Field> found;
    for (const Json &object : objects) {
        if (Field(object)["kind"].text() == QLatin1StringView(kind))
            found << Field(object);
    }
    return found;
}

Toleration readToleration(const Field &field)
{
    return {field["key"].text(), field["value"].text(), field["effect"].text()};
}

} // namespace cloister::kube
