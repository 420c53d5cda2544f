#include "model/Poplar.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

PoplarBuild PoplarBuild::fromName(const QString &name)
{
    static const QRegularExpression shape(R"(\Apoplar(?:_sdk)?-([a-z]\w*)-(\d+(?:\.\d+)+(?:-EA\.\d+)?))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = shape.match(name);
    return {match.captured(1).toLower(), match.captured(2)};
}

QString PoplarSdk::title() const
{
    return build.version.isEmpty() ? name() : "Poplar "_L1 + build.version;
}

QStringList poplarFrameworks()
{
    return {"poptorch", "tensorflow"};
}

QString frameworkTitle(const QString &framework)
{
    static const QHash<QString, QString> titles{{"poptorch", "PopTorch"}, {"tensorflow", "TensorFlow"}};
    return titles.value(framework, framework);
}

QString systemTitle(const QString &system)
{
    static const QHash<QString, QString> titles{{"centos", "CentOS"}, {"rhel", "RHEL"}};
    const QString name = system.section(u'_', 0, 0);
    const QString release = system.section(u'_', 1).replace(u'_', u'.');
    return (titles.value(name, name.left(1).toUpper() + name.mid(1)) + u' ' + release).trimmed();
}

} // namespace cloister
