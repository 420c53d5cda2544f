#include "sources/slurm/SubmissionTag.h"

#include "model/Text.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace cloister::slurm {

namespace {

constexpr auto submissionTagPrefix = "cloister-submission-"_L1;

// It takes the place of the blank line that ends the header, so the script's line numbers stay the same.
QByteArray withHeaderLine(QByteArray script, const QByteArray &line)
{
    qsizetype end = script.indexOf('\n');
    while (end >= 0 && script.mid(end + 1, 1) == "#")
        end = script.indexOf('\n', end + 1);
    if (end < 0)
        return script + '\n' + line + '\n';
    return script.insert(end + 1, script.mid(end + 1, 1) == "\n" ? line : line + '\n');
}

} // namespace

SubmissionTag SubmissionTag::attachTo(Command &sbatch)
{
    // sbatch accepts any unambiguous start of an option's name.
    static const QRegularExpression ownComment(R"(^\s*#.*--com)", QRegularExpression::MultilineOption);
    SubmissionTag tag;
    tag.m_word = submissionTagPrefix + QString::number(QRandomGenerator::system()->generate64(), 16);
    tag.m_isInScript = QString::fromUtf8(sbatch.input).contains(ownComment);
    if (tag.m_isInScript)
        sbatch.input = withHeaderLine(sbatch.input, "# " + tag.m_word.toUtf8());
    else
        sbatch.arguments << "--comment="_L1 + tag.m_word;
    return tag;
}

BatchScript SubmissionTag::removeFrom(BatchScript script)
{
    static const QRegularExpression option(uR"( --comment=%1\w+)"_s.arg(submissionTagPrefix));
    static const QRegularExpression line(uR"(^# %1\w+$)"_s.arg(submissionTagPrefix),
                                         QRegularExpression::MultilineOption);
    script.submitLine.remove(option);
    script.text.remove(line);
    return script;
}

SubmissionTag::Match SubmissionTag::matches(const Job &job) const
{
    // A site may rewrite comments, and accounting seldom keeps them, so only another tag rules a job out.
    if (!job.comment.startsWith(submissionTagPrefix))
        return Match::Unknown;
    return job.comment.contains(m_word) ? Match::Yes : Match::No;
}

SubmissionTag::Match SubmissionTag::matches(const BatchScript &script) const
{
    const QString &carrier = m_isInScript ? script.text : script.submitLine;
    if (carrier.isEmpty())
        return Match::Unknown;
    return carrier.contains(m_word) ? Match::Yes : Match::No;
}

} // namespace cloister::slurm
