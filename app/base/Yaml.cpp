#include "base/Yaml.h"

#include "base/Command.h"
#include "base/JsonText.h"
#include "base/Text.h"

#include <QRegularExpression>
#include <yaml-cpp/yaml.h>

#include <stdexcept>

namespace cloister {

namespace {

void emitText(YAML::Emitter &out, const std::string &text)
{
    static const QRegularExpression plain(R"(\A(?!(?:y|n|yes|no|on|off|true|false|null)\z)[a-z/][\w./-]*\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (!plain.match(QString::fromStdString(text)).hasMatch())
        out << YAML::DoubleQuoted;
    out << text;
}

void emitValue(YAML::Emitter &out, const Json &value)
{
    if (value.is_structured() && value.empty())
        out << YAML::Flow;
    if (value.is_object()) {
        out << YAML::BeginMap;
        for (const auto &item : value.items()) {
            emitText(out << YAML::Key, item.key());
            emitValue(out << YAML::Value, item.value());
        }
        out << YAML::EndMap;
    } else if (value.is_array()) {
        out << YAML::BeginSeq;
        for (const Json &item : value)
            emitValue(out, item);
        out << YAML::EndSeq;
    } else if (value.is_string()) {
        emitText(out, value.get<std::string>());
    } else {
        out << value.dump();
    }
}

Json fromYaml(const YAML::Node &node, int depth, qsizetype &valuesLeft)
{
    if (depth > deepestDocument || --valuesLeft < 0)
        throw std::length_error("it is too large or too deeply nested");
    Json value;
    if (node.IsMap()) {
        value = Json::object();
        for (const auto &item : node)
            value[item.first.as<std::string>()] = fromYaml(item.second, depth + 1, valuesLeft);
    } else if (node.IsSequence()) {
        value = Json::array();
        for (const YAML::Node &item : node)
            value.push_back(fromYaml(item, depth + 1, valuesLeft));
    } else if (node.IsScalar()) {
        const bool isUnquoted = node.Tag() == "?";
        value = isUnquoted
                    ? Json::parse(QByteArray::fromStdString(node.Scalar()).toLower().toStdString(), nullptr, false)
                    : Json();
        if (!value.is_boolean() && !value.is_number_integer())
            value = node.Scalar();
    }
    return value;
}

} // namespace

QString toYaml(const QList<Json> &documents)
{
    QStringList texts;
    for (const Json &document : documents) {
        YAML::Emitter out;
        emitValue(out, document);
        texts << QString::fromUtf8(out.c_str()) + u'\n';
    }
    return texts.join("---\n"_L1);
}

Result<QList<Json>> parseDocuments(const QString &text, const QString &tool)
{
    const QByteArray utf8 = text.toUtf8().trimmed();
    QList<Json> documents;
    try {
        if (!utf8.startsWith('{') && !utf8.startsWith('[')) {
            // Aliases can make a few lines stand for billions of values.
            qsizetype valuesLeft = 1000 + 2 * utf8.size();
            for (const YAML::Node &node : YAML::LoadAll(utf8.toStdString()))
                documents << fromYaml(node, 0, valuesLeft);
            documents.removeIf([](const Json &document) { return document.is_null(); });
        } else if (isTooDeep(utf8)) {
            throw std::length_error("it is too deeply nested");
        } else {
            documents << Json::parse(utf8.begin(), utf8.end());
        }
    } catch (const std::exception &error) {
        Failure failure = unexpectedOutput(tool, text);
        failure.detail = excerpt(QString::fromUtf8(error.what()));
        return fail(failure);
    }
    return documents;
}

} // namespace cloister
