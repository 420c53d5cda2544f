#pragma once

#include "cluster/Cluster.h"
#include "widgets/paths/PathCompleter.h"

namespace cloister {

enum class Wanted { FileOrFolder, Folder };

// Asks for a file or a folder on the cluster, which can be typed or picked from a list. It gives a full path.
void askForPath(QWidget *parent, Cluster &cluster, const QString &question, const QString &suggestion,
                const std::function<void(const QString &)> &given, Wanted wanted = Wanted::FileOrFolder);

// Gives a line edit or an editable box completion of paths on the cluster, and a button that opens the picker.
void offerPaths(QWidget *field, Cluster &cluster, Wanted wanted, const PathCompleter::Base &base = {});

} // namespace cloister
