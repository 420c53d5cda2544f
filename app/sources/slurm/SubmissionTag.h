#pragma once

#include "model/Command.h"
#include "sources/slurm/Logs.h"

namespace cloister::slurm {

// A random word that Slurm keeps with one submission, so that its job can be found if sbatch's reply is lost.
// It is the job's comment. If the script sets a comment itself, it is a comment line in the script's header.
class SubmissionTag
{
public:
    enum class Match { Yes, No, Unknown };

    SubmissionTag() = default;
    // Adds a new tag to the command.
    static SubmissionTag attachTo(Command &sbatch);
    // So that a job that is submitted again does not inherit the tag.
    static BatchScript removeFrom(BatchScript script);

    // From the queue alone, which often cannot tell.
    Match matches(const Job &job) const;
    Match matches(const BatchScript &script) const;

private:
    QString m_word;
    bool m_isInScript = false;
};

} // namespace cloister::slurm
