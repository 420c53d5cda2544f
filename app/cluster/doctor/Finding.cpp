#include "cluster/doctor/Finding.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

QString withoutSecrets(QString text)
{
    static const QRegularExpression secret(
        R"(\S*otpauth\S*|(?i:secret|token|password|passcode)(?: key)?(?: is)?(?::[ ]*|=)\K[^\s\x{201d}]+|(?i:bearer) \K\S+)"
        R"(|://[^/\s:@]+:\K[^/\s@]+(?=@)|^\s*\d{8}$|[\x{2580}-\x{259f}][\x{2580}-\x{259f} ]{15,})",
        QRegularExpression::MultilineOption);
    return text.replace(secret, Tr::tr("[removed]"));
}

Finding Finding::of(const QString &step, const std::optional<Failure> &failure, const QString &success)
{
    if (!failure)
        return {Verdict::Works, step, success};
    return {failure->kind == Failure::Kind::MissingPermission ? Verdict::Hidden : Verdict::Fails, step,
            failure->text()};
}

QString Finding::line() const
{
    const QStringList verdicts{Tr::tr("works"), Tr::tr("FAILS"), Tr::tr("  ?  "), Tr::tr("none ")};
    return u"%1  %2  %3"_s.arg(verdicts[qToUnderlying(verdict)], step.leftJustified(12),
                               withoutSecrets(withoutControls(text)).replace(u'\n', u'\n' + QString(21, u' ')));
}

} // namespace cloister
