#pragma once

#include "cluster/Cluster.h"
#include "cluster/files/Projects.h"

#include <QDialog>

namespace cloister {

// Pairs a folder on this computer with one on the cluster, or changes such a pair.
class ProjectDialog : public QDialog
{
    Q_OBJECT

public:
    // `old` is null for a new project.
    ProjectDialog(Cluster &cluster, Projects &projects, ProjectSync *old, QWidget *parent);

signals:
    void saved(cloister::ProjectSync *sync);
};

} // namespace cloister
