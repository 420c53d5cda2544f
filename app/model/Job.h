#pragma once

#include "model/Units.h"

#include <QStringList>

namespace cloister {

// 4812, 70_4 (an array task), 70_[3-10%2] (waiting tasks) or 80+1 (part of a heterogeneous job).
struct JobId
{
    qint64 number = 0;
    bool isArray = false;
    qint64 taskCount = 1;
    std::optional<int> firstTask;
    std::optional<int> lastTask;
    std::optional<int> throttle;
    std::optional<int> component;

    static std::optional<JobId> parse(QStringView text);
};

struct Job
{
    QString id;
    QString rawId; // The plain number that Slurm also knows an array task by
    qint64 taskCount = 1;
    QString name;
    QString user;
    QString account;
    QStringList partitions;
    QString qos;
    QString state; // Slurm's word in lower case
    QString reason;
    QStringList nodes;
    QString nodeList; // As Slurm abbreviates it
    std::optional<int> nodeCount;
    std::optional<int> cpus;
    std::optional<Bytes> memory;
    std::optional<int> gpus;
    QString gpuModel;
    QDateTime submitTime;
    QDateTime startTime; // An estimate while it waits
    QDateTime endTime;
    std::optional<Seconds> elapsed;
    std::optional<Seconds> timeLimit;
    std::optional<int> exitStatus;
    std::optional<int> exitSignal;

    bool isRunning() const { return state == u"running"; }
    bool isWaiting() const { return state == u"pending"; }
    bool isKnownAs(const QString &anyId) const { return id == anyId || rawId == anyId; }
    std::optional<Seconds> timeLeft() const;
    QString gpuText() const;

    bool operator==(const Job &) const = default;
};

} // namespace cloister
