#include "base/Csv.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

QString spreadsheetCell(QString text, const QRegularExpression &needsQuotes)
{
    static const QRegularExpression formula(R"(\A\s*[=+@-]|\A[\t\r])");
    if (text.contains(formula))
        text.prepend(u'\'');
    return text.contains(needsQuotes) ? u'"' + text.replace(u'"', R"("")"_L1) + u'"' : text;
}

QString spreadsheetRow(QStringList cells, QChar separator, const QRegularExpression &needsQuotes)
{
    for (QString &cell : cells)
        cell = spreadsheetCell(cell, needsQuotes);
    return cells.join(separator);
}

} // namespace

QByteArray toCsv(const QList<QStringList> &rows)
{
    static const QRegularExpression needsQuotes(R"([",;\t\r\n])");
    QString text(QChar::ByteOrderMark);
    for (const QStringList &row : rows)
        text += spreadsheetRow(row, u',', needsQuotes) + "\r\n"_L1;
    return text.toUtf8();
}

QString toTabSeparated(const QList<QStringList> &rows)
{
    // A spreadsheet may be set to split pasted text at commas or semicolons as well.
    static const QRegularExpression needsQuotes(R"(["\t\r\n]|[,;]\s*[=+@-])");
    QStringList lines;
    for (const QStringList &row : rows)
        lines << spreadsheetRow(row, u'\t', needsQuotes);
    return lines.join(u'\n');
}

} // namespace cloister
