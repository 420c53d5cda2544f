#pragma once

#include <QStringList>
#include <QVersionNumber>

#include <chrono>
#include <functional>
#include <optional>

namespace cloister {

// A question that logging in raises.
struct Prompt
{
    enum class Kind { Questions, NewHost };

    struct Question
    {
        QString text;
        bool echo = false;
    };

    Kind kind = Kind::Questions;
    QString host;
    QString instructions;
    QList<Question> questions;
};

// One answer a question, or nothing if the user declined. An empty list accepts a new host.
using Answers = std::optional<QStringList>;

// Shows a prompt and calls back once, now or later.
using Prompter = std::function<void(const Prompt &, std::function<void(const Answers &)>)>;

// Who and where the user is once logged in.
struct Identity
{
    QString user;
    QString home;
    QStringList groups;
    QString hostName;
    QString arch;

    QStringList scratchFolders; // From $SCRATCH and the like
    bool hasSlurm = false;
    QVersionNumber slurmVersion;
    bool hasNvidiaSmi = false;

    QString shortHostName() const { return hostName.section(u'.', 0, 0); }
};

} // namespace cloister
