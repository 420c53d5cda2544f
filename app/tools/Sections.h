#pragma once

#include <QHash>
#include <QString>

namespace cloister {

// Cloister's scripts print "@@ NAME" before each part of their answer.
inline QHash<QString, QString> splitSections(const QString &text)
{
    QHash<QString, QString> sections;
    QString name;
    for (const QStringView line : QStringView(text).tokenize(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u"@@ ")) {
            name = line.sliced(3).toString();
            sections.insert(name, {});
        } else {
            sections[name].append(line).append(u'\n');
        }
    }
    return sections;
}

} // namespace cloister
