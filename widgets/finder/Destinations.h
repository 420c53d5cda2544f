#pragma once

#include "cluster/Cluster.h"

#include <QIcon>

#include <functional>

namespace cloister {

// Something that the finder can go to or do.
struct Destination
{
    QIcon icon;
    QString title;
    QString detail; // What kind of thing it is. It is searched too
    std::function<void()> go;
};

using ShowPage = std::function<void(const QString &page, const QString &key)>;

// Every enabled entry, at any depth.
QList<Destination> destinationsIn(const QWidget &menuOrBar);
// The jobs, apps, environments and folders that are known now, with the newest jobs first.
QList<Destination> destinationsOn(Cluster &cluster, const ShowPage &show);
QList<Destination> nodeDestinations(Cluster &cluster, const ShowPage &show);
// A path or a job's ID stands for itself.
QList<Destination> destinationsTyped(const QString &text, const Cluster &cluster, const ShowPage &show);
// Those that hold every word, with the closest titles first.
QList<Destination> bestMatches(const QList<Destination> &all, const QString &text, qsizetype most);

} // namespace cloister
