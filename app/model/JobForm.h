#pragma once

#include "base/Units.h"

#include <QMap>

namespace cloister {

// The largest POD's count, which --ipus may ask for at once.
inline constexpr int mostAccelerators = 256;

// A request for a job, as the user gave it. An empty text leaves the choice to Slurm.
struct JobForm
{
    enum class Kind { Shell, Batch, App };
    // By the fields' names, which are also the command line's options and the keys of stored forms.
    using Values = QMap<QString, QString>;

    Kind kind = Kind::Shell;
    QString name = "prototyping";
    QString account;
    QString partition;
    int gpus = 1; // On each node, and of whichever kind of accelerator the partition has
    QString time = "00:20:00";
    QString environment;
    QString command; // Shell text, run as typed
    QString folder;
    QString nodes;
    QString cpus;   // For each task
    QString memory; // On each node
    QString qos;
    QString reservation;
    QString modules;
    QString image;
    QString log;
    QString array;
    QString dependency;
    QString launcher; // One of launcherNames()
    QString mail;     // Slurm's names of events
    QString mailTo;
    QString kept;      // Other options, one on a line, and lines of a script's header that no field stands for
    QString sdk;       // A Poplar SDK's folder
    QString framework; // Which of its Python environments, or "none". Empty for the first that it has
    bool x11 = false;
    bool detachable = false;
    QString gpuModel;
    QString constraint; // On the nodes' features
    QString script;     // The text that the form was opened from. Only the lines of fields that were edited change
    QString scriptPath; // Its path on the cluster, or only its name if it came from this computer
    QString app;        // Its ID
    QString appFields;  // NAME=VALUE, one on a line
    QString place;      // An AppPlace's key, for an app that gets no job of its own
    QString sweep;      // As Sweep reads it. `array` may then choose some of its tasks, or be only a throttle
    QString restarts;   // How often it may go back in the queue when its time runs out

    // "jupyter" is also a kind of its own, on the command line and in packs.
    static constexpr QLatin1StringView usualApp{"jupyter"};

    static JobForm startingPoint(Kind kind);
    static QStringList kindNames();
    static QStringList typedKindNames(); // With the usual app in place of "app"
    static QStringList launcherNames();  // "site" is the site file's
    static QStringList fieldNames();

    Values values() const;
    // This form with those fields replaced.
    JobForm with(const Values &values) const;
    // Whether this kind of job has the field.
    bool uses(const QString &field) const;
    // With the fields that it does not use left blank.
    JobForm pruned() const;
    // Whether it is handed to sbatch, and so needs no terminal to stay open.
    bool isSubmitted() const { return kind != Kind::Shell || detachable; }
    bool needsNewJob() const { return kind != Kind::App || place.isEmpty(); }
    bool isOpenedScript() const { return kind == Kind::Batch && !script.isEmpty(); }
    Values appValues() const;
    void setAppValues(const Values &values);
    int nodeCount() const;
    int restartCount() const { return std::max(0, parseInt(restarts).value_or(0)); }
    // What --array is given, with a sweep's tasks filled in.
    QString arrayTasks() const;
    // Slurm counts whole minutes.
    std::optional<Seconds> timeLimit() const;
    std::optional<Bytes> memorySize() const;

    bool operator==(const JobForm &) const = default;
};

} // namespace cloister
