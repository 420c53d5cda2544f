#pragma once

#include "base/Result.h"

#include <QVarLengthArray>

namespace cloister::slurm {

// One "Key=value Key=value" record of scontrol, as views into its output.
class Record
{
public:
    void append(QStringView key, QStringView value) { m_fields.append({key, value}); }
    void extendLast(const QChar *end);
    void clear() { m_fields.clear(); }

    // The first value of that key: a later one can only come from free text. Null if there is none.
    QStringView operator[](QStringView key) const;
    QList<QStringView> all(QStringView key) const;
    QStringView lastKey() const { return m_fields.isEmpty() ? QStringView() : m_fields.last().first; }
    bool isEmpty() const { return m_fields.isEmpty(); }

private:
    QVarLengthArray<std::pair<QStringView, QStringView>, 80> m_fields;
};

// Calls `visit` for each record, on one line or many, that starts with `firstKey`.
// Fails if there is no record, or if one lacks `requiredKey` and so was cut short.
Result<void> readRecords(QStringView text, QStringView firstKey, QStringView requiredKey,
                         const std::function<void(const Record &)> &visit);

} // namespace cloister::slurm
