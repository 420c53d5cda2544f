#include "tools/accelerators/ToolText.h"

#include "base/Text.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace cloister::tooltext {

std::optional<double> quantity(const QString &value)
{
    static const QRegularExpression form(R"(\A\s*(-?\d{1,15}(?:\.\d+)?) ?[A-Za-z%]*\s*\z)");
    const QRegularExpressionMatch match = form.match(value);
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

Csv parseCsv(const QString &text, const QStringList &columns)
{
    Csv csv;
    QStringList names = columns;
    for (const QString &line : text.split(u'\n')) {
        if (line.trimmed().isEmpty())
            continue;
        QStringList values = line.split(u',');
        QStringList header;
        for (QString &value : values) {
            value = value.trimmed();
            header << value.section(u' ', 0, 0).toLower();
        }
        if (header.size() > 1
            && (header.contains(u"index") || std::ranges::find_first_of(header, columns) != header.end())) {
            names = header;
        } else if (values.size() != names.size()) {
            csv.errors << excerpt(line);
        } else {
            Fields &row = csv.rows.emplace_back();
            for (qsizetype i = 0; i < names.size(); ++i)
                row.insert(names[i], values[i]);
        }
    }
    return csv;
}

Fields cellsUnder(const QStringList &header, QStringList cells)
{
    const qsizetype command = header.indexOf(u"Command");
    const qsizetype extra = cells.size() - header.size();
    if (command >= 0 && extra > 0) {
        cells[command] = cells.mid(command, extra + 1).join(u'|');
        cells.remove(command + 1, extra);
    }
    Fields row;
    // From the right, so that of two columns called Temp the IPU's stays, and not the board's.
    for (qsizetype i = header.size() - 1; i >= 0 && cells.size() == header.size(); --i)
        row.insert(header[i], cells[i].trimmed());
    return row;
}

QStringList trimmedCells(QStringList cells)
{
    for (QString &cell : cells)
        cell = cell.trimmed();
    return cells;
}

nlohmann::json parseJson(const QString &text)
{
    static const QRegularExpression opening(R"(^[ \t]*(\{|\[\s*[{\]]))", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = opening.match(text);
    const qsizetype start = std::max<qsizetype>(0, match.capturedStart(1));
    const qsizetype end = text.lastIndexOf(match.captured(1).startsWith(u'{') ? u'}' : u']');
    return nlohmann::json::parse(text.mid(start, end + 1 - start).toStdString(), nullptr, false);
}

QString textAt(const nlohmann::json &json, const char *pointer)
{
    const nlohmann::json::json_pointer path(pointer);
    if (!json.contains(path))
        return {};
    const nlohmann::json &value = json.at(path);
    if (value.is_number())
        return QString::fromStdString(value.dump());
    return value.is_string() ? QString::fromStdString(value.get<std::string>()) : QString();
}

std::optional<bool> seemsInUse(const Sample &sample)
{
    if (!sample.utilisation && !sample.memoryUsed)
        return std::nullopt;
    return sample.utilisation > 10 || sample.memoryUsed > 2 * GiB;
}

} // namespace cloister::tooltext
