#include "sources/slurm/Submission.h"

#include "model/Text.h"
#include "sources/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

Failure refusalOf(const QString &tool, const Output &output)
{
    Failure failure = failureOf(tool, output);
    if (output.exit.kind == Exit::Kind::Exited && output.exit.status == 1)
        failure.message = Tr::tr("Slurm refused the job.");
    return failure;
}

} // namespace

Result<QString> parseSubmission(const QString &tool, const QString &text)
{
    // A site's wrapper may ignore --parsable.
    static const QRegularExpression id(R"(^(?:Submitted batch job )?(\d+)(?:;\S+| on cluster \S+)?\s*$)",
                                       QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = id.match(text);
    if (!match.hasMatch())
        return fail(unexpectedOutput(tool, text));
    return match.captured(1);
}

Query<QString> submitQuery(const Command &sbatch)
{
    return {sbatch, [tool = sbatch.program](const Output &output) -> Result<QString> {
                if (!output.exit.succeeded())
                    return fail(refusalOf(tool, output));
                return parseSubmission(tool, output.standardOutput);
            }};
}

Query<QDateTime> testOnlyQuery(const Command &sbatch)
{
    Command test = command(sbatch.program, QStringList{"--test-only"} + sbatch.arguments);
    test.input = sbatch.input;
    return {test, [tool = sbatch.program](const Output &output) -> Result<QDateTime> {
                static const QRegularExpression start(R"(to start at (\S+))");
                if (!output.exit.succeeded())
                    return fail(refusalOf(tool, output));
                return parseTime(start.match(output.standardError + output.standardOutput).capturedView(1));
            }};
}

} // namespace cloister::slurm
