#pragma once

#include "model/Node.h"

namespace cloister::slurm {

// One generic resource, such as "gpu:a100:2(IDX:0,3)" or "gres/gpu:a100=2".
struct Gres
{
    QString name;
    QString type;
    qint64 count = 1;
    QString detail; // What stood in parentheses

    std::optional<Accelerator::Kind> kind() const;
    QString model() const;
    QList<int> indices() const;
};

QList<Gres> parseGres(QStringView text);

// Trackable resources: "cpu=4,mem=16G,gres/gpu=2,gres/gpu:t4=2".
struct Tres
{
    std::optional<int> cpus;
    std::optional<int> nodes;
    std::optional<Bytes> memory;
    QList<Gres> gres;

    // Slurm may list the untyped total, the types, or both.
    std::optional<qint64> count(QStringView name) const;
};

Tres parseTres(QStringView text);

} // namespace cloister::slurm
