#pragma once

#include "model/PathText.h"

#include <QStringList>

#include <optional>

namespace cloister {

// A file for the Files page to open, as the key of a request for that page. A key that is only a path shows a folder.
struct FileLink
{
    PathText path;
    int line = 0;
    QString jobId; // The job whose page asked for it, if any

    QString key() const { return path + u'\n' + QString::number(line) + u'\n' + jobId; }

    static std::optional<FileLink> fromKey(const QString &key)
    {
        const QStringList parts = key.split(u'\n');
        return parts.size() == 3 ? std::optional(FileLink{parts[0], parts[1].toInt(), parts[2]}) : std::nullopt;
    }
};

} // namespace cloister
