#include "model/SourceLinks.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

QList<SourceLink> findSourceLinks(const QString &log)
{
    // Python; then GCC, pytest and warnings; then bash. A host and its port, as in 10.1.2.3:29500, is no file.
    static const QRegularExpression place(
        R"re((?|File "([^"<\n][^"\n]{0,1000})", line (\d{1,8}))re"
        R"(|(?<![\w/.:@+-])([\w/.@+-]{1,1000}\.(?:py|[ch]|cc|[ch]pp|cuh?|[fF]90|jl|R|rs|go|sh|ya?ml)):(\d{1,8}))"
        R"(|(?<![\w/.:@+-])([\w/.@+-]{1,1000}\.(?:sh|bash)): line (\d{1,8})))");
    QList<SourceLink> links;
    for (const QRegularExpressionMatch &match : place.globalMatch(log))
        links << SourceLink{match.captured(1), match.captured(2).toInt(), match.capturedStart(),
                            match.capturedLength()};
    return links;
}

std::optional<SourceLink> lastOwnFrame(const QString &log)
{
    static const QRegularExpression library(R"(/(site|dist)-packages/|/lib(64)?/python[\d.]+/|/bin/[^/.]+\z)");
    std::optional<SourceLink> last;
    for (const SourceLink &link : findSourceLinks(log)) {
        if (QStringView(log).sliced(link.start).startsWith(u"File \"") && !link.path.contains(library))
            last = link;
    }
    return last;
}

std::optional<SourceLink> ownFrameAtStart(const QString &text)
{
    constexpr QStringView heading = u"Traceback (most recent call last)";
    const qsizetype firstLineEnd = text.indexOf(u'\n');
    if (!QStringView(text).left(firstLineEnd).contains(heading))
        return std::nullopt;
    return lastOwnFrame(text.left(text.indexOf(heading, firstLineEnd)));
}

} // namespace cloister
