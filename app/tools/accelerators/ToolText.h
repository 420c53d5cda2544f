#pragma once

#include "model/Sample.h"

#include <QHash>

#include <nlohmann/json_fwd.hpp>

// The kinds of text that several vendors' tools print.
namespace cloister::tooltext {

using Fields = QHash<QString, QString>;

// "61", "99.5 W" or "0.00%". Anything else, such as [N/A], is unknown.
std::optional<double> quantity(const QString &value);

struct Csv
{
    QList<Fields> rows;
    QStringList errors; // The lines that are no rows
};

// `columns` names the fields until a header does, which is a line that has any of them. A unit in a header is dropped.
Csv parseCsv(const QString &text, const QStringList &columns);

// The cells between a table's bars, under the header's names. Only a cell under Command can hold a bar itself.
Fields cellsUnder(const QStringList &header, QStringList cells);
QStringList trimmedCells(QStringList cells);

// Skips the warnings around it. A discarded value if there is none.
nlohmann::json parseJson(const QString &text);

// A number or a text at a JSON pointer, as text. Empty if there is neither.
QString textAt(const nlohmann::json &json, const char *pointer);

// For tools that list no processes. A desktop's share of a card does not count.
std::optional<bool> seemsInUse(const Sample &sample);

} // namespace cloister::tooltext
