#pragma once

#include <QStringList>

#include <tl/expected.hpp>

#include <functional>
#include <optional>

namespace cloister {

struct Failure
{
    // What code decides by. The texts are for people, and may be translated.
    enum class Kind {
        Other,

        // Logging in
        NoConnection, // The network, or the SSH settings
        ServerBusy,   // The server closed the connection before anything was offered to it
        UntrustedHostKey,
        NotLoggedIn,   // Refused, cancelled, or in need of the user
        LoginCutShort, // The server closed the connection during the login
        NoShell,

        // Asking the cluster
        UnexpectedOutput,
        MissingPermission,
        NoSuchProject,

        // Starting a job
        NotReady,         // One of Cloister's own checks failed, so the scheduler was not asked
        AppMissing,       // Likewise: the app's program was not found
        NoSuchNodes,      // The scheduler has no node of the shape that was asked for
        ReservationLater, // The job's reservation has not begun
        ReservationDenied,
        // Running an app
        NoPython, // The relay cannot run there
        NoVncServer,
    };

    QString source;  // The tool or step, such as "lfs quota"
    QString message; // What failed, as a sentence
    QString detail;  // The tool's own words
    QString advice;  // What to do next
    QString field;   // The field of a form that caused it, if one did
    Kind kind = Kind::Other;

    QString text() const
    {
        QStringList lines{message, detail, advice};
        lines.removeAll(QString());
        return lines.join(u'\n');
    }

    bool operator==(const Failure &) const = default;
};

template<typename T>
using Result = tl::expected<T, Failure>;

template<typename T>
using Callback = std::function<void(const Result<T> &)>;

inline tl::unexpected<Failure> fail(Failure failure)
{
    return tl::unexpected<Failure>(std::move(failure));
}

template<typename T>
std::optional<Failure> failureIn(const Result<T> &result)
{
    return result ? std::nullopt : std::optional(result.error());
}

} // namespace cloister
