#pragma once

#include "cluster/Cluster.h"
#include "model/Files.h"

namespace cloister {

inline constexpr qsizetype mostListedFiles = 10'000;

// At most mostListedFiles of what is in a folder on the cluster.
void listFolder(Cluster &cluster, const QString &path, QObject *context, const Callback<QList<FileEntry>> &done);

// Copies files and folders to or from the cluster. It resumes where it stopped, by itself after a lost connection.
class Transfer : public QObject
{
    Q_OBJECT

public:
    enum class Direction { Upload, Download };
    enum class State { Preparing, Asking, Copying, Stopped, Done };

    // `names` are in the folder `from`, and go into the folder `to`.
    Transfer(Cluster &cluster, Direction direction, QString from, QStringList names, QString to,
             QObject *parent = nullptr);

    ~Transfer() override;

    // Also resumes. Files that have arrived whole are not copied again.
    void start();
    // While Asking: goes on, and replaces the files that are in the way.
    void replace();
    void stop();

    State state() const { return m_state; }
    bool isActive() const { return m_state != State::Stopped && m_state != State::Done; }
    Direction direction() const { return m_direction; }

    QString title() const;
    QString statusText() const;
    double fraction() const { return m_total > 0 ? double(m_copied) / double(m_total) : 0; }
    Bytes resumedFrom() const { return m_resumedFrom.value_or(0); }

signals:
    void changed();

private:
    void list(bool onCluster, const QString &folder, const Callback<QList<FileEntry>> &done);
    void plan(const QList<FileEntry> &sources, const QList<FileEntry> &present);
    bool clashesWithAnother() const;
    void makeFolders();
    void copy();
    void setState(State state, const QString &words = {});

    Cluster &m_cluster;
    Direction m_direction;
    QString m_from;
    QStringList m_names;
    QString m_to;
    std::unique_ptr<QObject> m_attempt;
    State m_state = State::Stopped;
    QString m_words;
    QList<FileCopy> m_copies;
    QStringList m_folders;
    QSet<QString> m_mayReplace;
    QStringList m_inTheWay;
    qsizetype m_skipped = 0;
    Bytes m_total = 0;
    Bytes m_arrived = 0; // In files that were whole before this attempt
    Bytes m_copied = 0;
    std::optional<Bytes> m_resumedFrom;
    bool m_resumesWhenOnline = false;
};

} // namespace cloister
