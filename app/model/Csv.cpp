#include "model/Csv.h"

#include "model/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

QString csvCell(QString text)
{
    static const QRegularExpression formula(R"(\A\s*[=+@-]|\A[\t\r])");
    static const QRegularExpression needsQuotes(R"([",;\t\r\n])");
    if (text.contains(formula))
        text.prepend(u'\'');
    return text.contains(needsQuotes) ? u'"' + text.replace(u'"', R"("")"_L1) + u'"' : text;
}

} // namespace

QByteArray toCsv(const QList<QStringList> &rows)
{
    QString text(QChar::ByteOrderMark);
    for (QStringList row : rows) {
        std::ranges::transform(row, row.begin(), csvCell);
        text += row.join(u',') + "\r\n"_L1;
    }
    return text.toUtf8();
}

} // namespace cloister
