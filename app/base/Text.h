#pragma once

#include "base/Result.h"

#include <QCoreApplication>
#include <QStringList>

namespace cloister {

using namespace Qt::StringLiterals;

// The translation context of code that is not in a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Cloister)
};

// Decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end in \n.
QString decodeText(const QByteArray &bytes);

// The same for a file that a person wrote. It fails where decodeText() would put U+FFFD for a byte.
Result<QString> decodeFile(const QByteArray &bytes, const QString &name);

// Drops escape sequences and control characters, so that a cluster's text cannot drive a terminal.
QString withoutControls(const QString &text);

// The start of a tool's output, short enough for a message.
QString excerpt(QStringView text);

QStringList splitWords(const QString &text);
// Without empty texts and repeats, in the same order.
QStringList distinct(QStringList texts);

// Orders gpu2 before gpu10.
bool naturalLess(QStringView left, QStringView right);

// What stands where a value is unknown.
inline constexpr QChar unknownMark = u'–';

} // namespace cloister
