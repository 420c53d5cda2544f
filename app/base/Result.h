#pragma once

#include <QStringList>

#include <tl/expected.hpp>

#include <functional>

namespace cloister {

struct Failure
{
    QString source;  // The tool or step, such as "lfs quota"
    QString message; // What failed, as a sentence
    QString detail;  // The tool's own words
    QString advice;  // What to do next
    QString field;   // The field of a form that caused it, if one did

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

} // namespace cloister
