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
    // Where several workers share a log, torchrun starts each one's lines with its rank.
    static const QRegularExpression heading(R"(\A([^\n]*?)Traceback \(most recent call last\):[^\n]*\n)");
    static const QRegularExpression rank(R"(\A\[\w+\]: ?)");
    const QRegularExpressionMatch start = heading.match(text);
    if (!start.hasMatch())
        return std::nullopt;
    const QString prefix = rank.match(start.captured(1)).captured();
    QString frames;
    for (const QStringView line : QStringView(text).sliced(start.capturedEnd()).tokenize(u'\n')) {
        if (!line.startsWith(prefix))
            continue;
        // The exception itself is not indented.
        if (!line.sliced(prefix.size()).startsWith(u' '))
            break;
        frames.append(line).append(u'\n');
    }
    return lastOwnFrame(frames);
}

} // namespace cloister
