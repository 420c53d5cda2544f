#include "schedulers/kubernetes/Manifest.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::kube {

Form withBlanksFrom(Form defaults, const Form &given)
{
    for (const auto &[field, value] : given.asKeyValueRange()) {
        if (!value.trimmed().isEmpty())
            defaults[field] = value.trimmed();
    }
    return defaults;
}

QList<FieldProblem> checkName(const QString &field, const QString &name, qsizetype longest)
{
    const QString nearest = nearestName(name, longest);
    if (name == nearest && !name.isEmpty())
        return {};
    FieldProblem problem{
        field,
        Tr::tr("A name starts with a letter, and has up to %1 lower-case letters, digits and hyphens.").arg(longest)};
    if (!nearest.isEmpty()) {
        problem.fixLabel = Tr::tr("Use %1").arg(nearest);
        problem.fix = nearest;
    }
    return {problem};
}

QString nearestName(const QString &text, qsizetype longest)
{
    static const QRegularExpression others("[^a-z0-9-]+");
    static const QRegularExpression edges("^[^a-z]+|-+$");
    return text.left(4 * longest).toLower().replace(others, "-").remove(edges).left(longest).remove(edges);
}

QString sizeQuantity(const QString &typed)
{
    static const QRegularExpression binaryMark("i?B?$", QRegularExpression::CaseInsensitiveOption);
    const Bytes size = parseSize(QString(typed).remove(binaryMark), GiB).value_or(0);
    if (size < MiB || size > 1024 * TiB)
        return {};
    return size % GiB == 0 ? u"%1Gi"_s.arg(size / GiB) : u"%1Mi"_s.arg(size / MiB);
}

} // namespace cloister::kube
