#pragma once

#include "base/Json.h"
#include "model/Kubernetes.h"

#include <QDateTime>

namespace cloister::kube {

// A view into an object that never throws: what is missing, or of another type, reads as empty.
class Field
{
public:
    explicit Field(const Json &json)
        : m_json(&json)
    {
    }

    Field operator[](const char *key) const;
    const Json &json() const { return *m_json; }

    // Numbers and flags too, since counts come as either.
    QString text() const;
    QList<Field> items() const;
    Labels labels() const;
    Amounts amounts() const;
    QDateTime time() const { return QDateTime::fromString(text(), Qt::ISODate); }

    QString name() const { return (*this)["metadata"]["name"].text(); }
    QString project() const { return (*this)["metadata"]["namespace"].text(); }
    Field annotation(const char *key) const { return (*this)["metadata"]["annotations"][key]; }
    Field condition(const char *type) const;
    // The JSON that an annotation's text holds.
    Json embedded() const;

private:
    const Json *m_json;
};

using Objects = QList<Json>;

// What `get -o json` or `-o yaml` printed, or manifests. Lists are unpacked.
Result<Objects> parseObjects(const QString &text, const QString &tool = QStringLiteral("kubectl"));

QList<Field> ofKind(const Objects &objects, const char *kind);

// A taint, or a toleration.
Toleration readToleration(const Field &field);

} // namespace cloister::kube
