#include "base/Resources.h"

#include <QFile>

namespace cloister {

QString builtInText(const QString &name)
{
    QFile file(":/" + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("%s is not built in", qPrintable(name));
    return QString::fromUtf8(file.readAll());
}

} // namespace cloister
