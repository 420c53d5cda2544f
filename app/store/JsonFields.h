#pragma once

#include "model/Json.h"
#include "model/Units.h"

#include <QStringList>

namespace cloister::store {

// Reads one object of a file that a person wrote. The first thing that is wrong goes into `error`, with its field.
class JsonFields
{
public:
    // `keys` are all that the object may have, so that a misspelt one is not silently ignored.
    JsonFields(const Json &object, QString path, const QStringList &keys, QString &error);

    bool has(const char *key) const;
    QString text(const char *key, const QString &fallback = {}) const;
    QString requiredText(const char *key) const;
    QStringList texts(const char *key, const QStringList &fallback = {}) const;
    bool flag(const char *key, bool fallback = false) const;
    std::optional<int> count(const char *key) const;
    std::optional<Bytes> size(const char *key) const;
    std::optional<Seconds> duration(const char *key) const;

    // The position of the value among `words`, in any case.
    std::optional<int> oneOf(const char *key, const QStringList &words) const;

    JsonFields object(const char *key, const QStringList &keys) const;
    QList<JsonFields> objects(const char *key, const QStringList &keys) const;

    void reject(const char *key, const QString &expected) const;

private:
    const Json &value(const char *key) const;
    QString pathOf(const char *key) const;
    void report(const QString &problem) const;

    const Json *m_object;
    QString m_path;
    QString *m_error;
};

} // namespace cloister::store
