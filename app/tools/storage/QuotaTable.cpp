#include "tools/storage/QuotaTable.h"

#include <QRegularExpression>

namespace cloister::storage {

namespace {

std::optional<Usage> readUsage(const QStringList &values, qint64 bareUnit, int base)
{
    QList<qint64> numbers;
    for (QString value : values.mid(0, 3)) {
        const auto number = parseSize(value.remove(u'*').remove(u'[').remove(u']'), bareUnit, base);
        if (!number)
            return std::nullopt;
        numbers << *number;
    }
    if (numbers.size() != 3)
        return std::nullopt;
    const auto limit = [](qint64 number) { return number > 0 ? std::optional(number) : std::nullopt; };
    return Usage{.used = numbers[0],
                 .soft = limit(numbers[1]),
                 .hard = limit(numbers[2]),
                 .unreliable = values.first().startsWith(u'[')};
}

} // namespace

bool readQuotaTitle(const QString &line, Quota &quota)
{
    static const QRegularExpression title(R"(^\s*Disk quotas for (usr|user|grp|group|prj|project) (.+?) \()");
    const QRegularExpressionMatch match = title.match(line);
    if (!match.hasMatch())
        return false;
    const QChar initial = match.capturedView(1).front();
    quota.scope = initial == u'u' ? Quota::Scope::User : Quota::Scope::Project;
    if (initial == u'g')
        quota.scope = Quota::Scope::Group;
    quota.owner = match.captured(2);
    return true;
}

std::optional<Usage> readSpace(const QStringList &values)
{
    return readUsage(values, KiB, 1024);
}

std::optional<Usage> readFiles(const QStringList &values)
{
    return readUsage(values, 1, 1000);
}

} // namespace cloister::storage
