#pragma once

#include "base/Result.h"
#include "base/Units.h"

#include <QSize>

#include <memory>

namespace cloister {

class ClusterFiles;
class FileDescriptor;

struct Command
{
    enum class Mode {
        Capture,  // Output arrives at the end, and standard input ends after `input`
        Stream,   // Output arrives as it is written, errors by the line, and standard input stays open
        Terminal, // A stream on a pseudo-terminal. With no program, the user's login shell
        Channel,  // A stream with an SSH session of its own, which carries any bytes unchanged
        Tunnel,   // A TCP connection from the host, over SSH. The arguments are where to, and the port
        Socket,   // Standard input and output are `socket`, for bytes in bulk. Errors arrive as for a stream
        Files,    // Calls `fileWork` with the host's files, on a thread where it may block
    };

    QString program; // Or the name that `script` goes by
    QStringList arguments;
    QString script; // Text for bash to run
    QByteArray input;
    QStringList environment;   // NAME=VALUE
    QStringList unsetPrefixes; // Variables whose names start with one of these are removed
    Mode mode = Mode::Capture;
    Seconds timeLimit = 60s;  // Zero for none
    bool printsLines = false; // For a stream: output may wait for the end of its line, which saves a process
    bool printsBytes = false; // For a query: its output is not text, and goes to Output::bytes
    QSize terminalSize{80, 24};
    bool forwardsX11 = false; // For a terminal: its windows open on this computer
    std::shared_ptr<const FileDescriptor> socket;
    std::function<void(ClusterFiles &)> fileWork;

    // Runs resources/scripts/NAME.sh.
    static Command fromScript(const QString &name, const QStringList &arguments = {});

    // This command on another host, by the cluster's own ssh and without prompts.
    Command onHost(const QString &address) const;

    // This command as the last words of another, such as srun, which passes its input on.
    Command runBy(Command launcher) const;

    QStringList words() const; // The program and arguments that are executed
    QString shellLine() const; // For bash, which it replaces
    QString displayText() const;
};

struct Exit
{
    enum class Kind { Exited, TimedOut, Stopped, Lost };

    Kind kind = Kind::Exited;
    int status = 0;
    QString reason; // Why it was lost

    bool succeeded() const { return kind == Kind::Exited && status == 0; }
    QString text() const;
};

struct Output
{
    QString standardOutput;
    QString standardError;
    Exit exit;
    QByteArray bytes;
};

// Explains why `tool` failed, with its own words.
Failure failureOf(const QString &tool, const Output &output);

// For output that is not what `tool` prints, which must never pass for an empty answer.
Failure unexpectedOutput(const QString &tool, QStringView text);

// Reads the whole records at the start of the output so far, and returns their length.
using ReadAhead = std::function<qsizetype(QStringView)>;

// A command with the pure function that reads its output.
template<typename T>
struct Query
{
    Command command;
    std::function<Result<T>(const Output &)> read;
    ReadAhead readAhead; // Optional. `read` gets only what this leaves
};

// For tools that fail by exit status and answer on standard output.
template<typename T, typename Parse>
Query<T> makeQuery(const Command &command, const Parse &parse)
{
    return {command, [tool = command.program, parse](const Output &output) -> Result<T> {
                if (!output.exit.succeeded())
                    return fail(failureOf(tool, output));
                return parse(output.standardOutput);
            }};
}

// For an output of megabytes, which is then read as it arrives and is never held whole.
// The query holds the reader, so it can be asked only once.
template<typename T, typename Reader>
Query<T> makeLongQuery(const Command &command, Reader reader)
{
    const auto shared = std::make_shared<Reader>(std::move(reader));
    // Moved out so that its caches are freed on the reading thread, and not with the query on the GUI's.
    const auto finish = [shared](const QString &rest) { return Reader(std::move(*shared)).finish(rest); };
    Query<T> query = makeQuery<T>(command, finish);
    query.readAhead = std::bind_front(&Reader::readAhead, shared);
    return query;
}

QString scriptResource(const QString &name);

QString shellQuote(const QString &word);
QString shellJoin(const QStringList &words);

} // namespace cloister
