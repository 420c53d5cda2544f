#include "schedulers/slurm/Submission.h"

#include "base/Text.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

bool isLostReply(const Output &output)
{
    static const QRegularExpression silence(
        "Socket timed out|Zero Bytes were transmitted|receive failure|Connection reset");
    // sbatch itself exits with 255 for a bad option.
    const bool wasKilled = output.exit.status < 0 || (output.exit.status > 128 && output.exit.status < 255);
    return output.exit.kind != Exit::Kind::Exited || wasKilled || output.standardError.contains(silence);
}

Failure refusalOf(const QString &tool, const Output &output)
{
    static const QRegularExpression prefix(
        R"(^(\w+: )?(error: )?(Batch job submission failed: |allocation failure: )?)",
        QRegularExpression::MultilineOption);
    Failure failure = failureOf(tool, output);
    if (output.exit.kind != Exit::Kind::Exited || output.exit.status == 127 || isLostReply(output)
        || failure.detail.contains("Unable to contact"_L1))
        return failure;
    failure.message = Tr::tr("Slurm refused the job.");
    failure.field = refusedField(failure.detail);
    failure.detail.remove(prefix);
    for (const auto &[words, kind] : {std::pair("configuration"_L1, Failure::Kind::NoSuchNodes),
                                      {"Invalid time specified"_L1, Failure::Kind::ReservationLater},
                                      {"Access denied to"_L1, Failure::Kind::ReservationDenied}}) {
        if (failure.detail.contains(words))
            failure.kind = kind;
    }
    return failure;
}

} // namespace

Result<QString> parseSubmission(const QString &tool, const QString &text)
{
    // A site's wrapper may ignore --parsable.
    static const QRegularExpression id(R"(^(?:Submitted batch job )?(\d{1,12})(?:;\S+| on cluster \S+)?\s*$)",
                                       QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = id.match(text);
    if (!match.hasMatch())
        return fail(unexpectedOutput(tool, text));
    return match.captured(1);
}

QString refusedField(const QString &refusal)
{
    // The more particular words come first: "Invalid account or account/partition" is about the account.
    static const QList<std::pair<QString, QString>> clues{
        {"unrecognized option|invalid directive", "kept"},
        {"reservation", "reservation"},
        {"dependency", "dependency"},
        {"array", "array"},
        {"mail-type", "mail"},
        {"Wall|time limit is|--time", "time"},
        {"GRES|gpu spec", "gpus"},
        {"Max\\w*Mem|GrpMem|memory|--mem", "memory"},
        {"Max\\w*Cpu|GrpCpu|CPU count|processors|--cpus", "cpus"},
        {"Max\\w*Node|GrpNode|node count", "nodes"},
        {"invalid qos|qos not permitted", "qos"},
        {"invalid account|account not permitted|Submit\\w*Limit|Billing|Minutes", "account"},
        {"partition|node configuration", "partition"}};
    for (const auto &[pattern, field] : clues) {
        if (refusal.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption)))
            return field;
    }
    return {};
}

Query<std::optional<QString>> submitQuery(const Command &sbatch)
{
    Command submit = sbatch;
    submit.script = scriptResource("in-login-locale");
    return {submit, [tool = sbatch.program](const Output &output) -> Result<std::optional<QString>> {
                if (const auto id = parseSubmission(tool, output.standardOutput))
                    return *id;
                if (output.exit.succeeded() || isLostReply(output))
                    return std::nullopt;
                return fail(refusalOf(tool, output));
            }};
}

Query<QDateTime> testOnlyQuery(const Command &sbatch)
{
    Command test = command(sbatch.program, {"--test-only"});
    test.input = sbatch.input;
    test.unsetPrefixes << sbatch.unsetPrefixes;
    return {test, [tool = sbatch.program](const Output &output) -> Result<QDateTime> {
                static const QRegularExpression start(R"(to start at (\S+))");
                if (!output.exit.succeeded())
                    return fail(refusalOf(tool, output));
                return parseTime(start.match(output.standardError + output.standardOutput).capturedView(1));
            }};
}

} // namespace cloister::slurm
