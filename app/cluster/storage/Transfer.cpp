#include "cluster/storage/Transfer.h"

#include "model/Text.h"
#include "remote/Process.h"
#include "sources/system/Files.h"

#include <QFile>

#include <sys/stat.h>

namespace cloister {

namespace {

QList<const Transfer *> allTransfers;

// Far more than is sent may be at the destination already.
constexpr qsizetype mostPresentFiles = 50 * mostListedFiles;

// Like list-files, it follows a link only if it was named, and marks what is neither file nor folder with a size of -1.
Result<QList<FileEntry>> listHere(const QString &folder, const QStringList &names, bool isSource)
{
    QList<FileEntry> entries;
    for (QStringList waiting = names;
         !waiting.isEmpty() && entries.size() <= (isSource ? mostListedFiles : mostPresentFiles);) {
        const QString path = waiting.takeFirst();
        const QByteArray full = QFile::encodeName(folder + u'/' + path);
        struct stat facts = {};
        if ((names.contains(path) ? stat(full.constData(), &facts) : lstat(full.constData(), &facts)) != 0) {
            if (isSource)
                return fail(
                    {path, Tr::tr("%1 could not be read. It may be gone, or its name may not be UTF-8.").arg(path)});
            continue;
        }
        entries << FileEntry{path, S_ISDIR(facts.st_mode),
                             S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode) ? facts.st_size : -1, facts.st_mtime,
                             int(facts.st_mode & 0777)};
        const QDir inner(folder + u'/' + path);
        if (!entries.last().isFolder)
            continue;
        if (!inner.isReadable())
            return fail({path, Tr::tr("%1 could not be read.").arg(inner.path())});
        for (const QString &name :
             inner.entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot))
            waiting << path + u'/' + name;
    }
    return entries;
}

} // namespace

void listFolder(Cluster &cluster, const QString &path, QObject *context, const Callback<QList<FileEntry>> &done)
{
    cluster.connection().ask(machine::listFilesQuery(path, {}, mostListedFiles), context, done);
}

Transfer::Transfer(Cluster &cluster, Direction direction, QString from, QStringList names, QString to, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_direction(direction)
    , m_from(std::move(from))
    , m_names(std::move(names))
    , m_to(std::move(to))
{
    allTransfers << this;
    connect(&cluster, &Cluster::stateChanged, this, [this] {
        if (m_cluster.isOnline() && m_resumesWhenOnline)
            start();
    });
}

Transfer::~Transfer()
{
    allTransfers.removeOne(this);
}

void Transfer::start()
{
    m_attempt = std::make_unique<QObject>();
    m_resumedFrom.reset();
    setState(State::Preparing, tr("Looking at the files…"));
    const bool isUpload = m_direction == Direction::Upload;
    list(!isUpload, m_from, [this, isUpload](const Result<QList<FileEntry>> &sources) {
        list(isUpload, m_to, [this, sources](const Result<QList<FileEntry>> &present) {
            if (!sources || !present)
                setState(State::Stopped, (sources ? present : sources).error().text());
            else if (sources->isEmpty())
                setState(State::Stopped, tr("It is no longer in %1.").arg(m_from));
            else if (sources->size() > mostListedFiles || present->size() > mostPresentFiles)
                setState(State::Stopped, tr("This is more than the limit of %1 files. Pack them into one with tar.")
                                             .arg(formatCount(mostListedFiles)));
            else
                plan(*sources, *present);
        });
    });
}

void Transfer::replace()
{
    m_mayReplace.unite({m_inTheWay.cbegin(), m_inTheWay.cend()});
    makeFolders();
}

void Transfer::stop()
{
    m_attempt.reset();
    setState(State::Stopped, tr("Stopped at %1 of %2.").arg(formatSize(m_copied), formatSize(m_total)));
    m_resumesWhenOnline = false;
}

QString Transfer::title() const
{
    const QString what = m_names.size() == 1
                             ? m_names.first()
                             : tr("%1 and %2 more").arg(m_names.value(0), QString::number(m_names.size() - 1));
    return (m_direction == Direction::Upload ? tr("Upload %1 to %2") : tr("Download %1 to %2")).arg(what, m_to);
}

QString Transfer::statusText() const
{
    return m_state == State::Copying ? tr("%1 of %2").arg(formatSize(m_copied), formatSize(m_total)) : m_words;
}

void Transfer::list(bool onCluster, const QString &folder, const Callback<QList<FileEntry>> &done)
{
    const bool isSource = onCluster == (m_direction == Direction::Download);
    if (onCluster) {
        m_cluster.connection().ask(
            machine::listFilesQuery(folder, m_names, (isSource ? mostListedFiles : mostPresentFiles) + 1),
            m_attempt.get(), done);
        return;
    }
    m_cluster.connection().inBackground(m_attempt.get(), [folder, names = m_names, isSource, done] {
        return [entries = listHere(folder, names, isSource), done] { done(entries); };
    });
}

void Transfer::plan(const QList<FileEntry> &sources, const QList<FileEntry> &present)
{
    QHash<QString, FileEntry> there;
    for (const FileEntry &entry : present)
        there.insert(entry.path, entry);
    m_copies.clear();
    m_folders.clear();
    m_inTheWay.clear();
    m_total = m_arrived = m_skipped = 0;
    for (const FileEntry &source : sources) {
        const auto old = there.constFind(source.path);
        const bool exists = old != there.cend();
        if (exists && old->isFolder != source.isFolder) {
            setState(State::Stopped, tr("%1 is a file in one place and a folder in the other.").arg(source.path));
            return;
        }
        if (source.isFolder) {
            m_folders << m_to + u'/' + source.path;
        } else if (source.size < 0) {
            ++m_skipped;
        } else if (exists && old->size == source.size && old->modified == source.modified) {
            m_arrived += source.size;
        } else {
            m_copies << FileCopy{m_from + u'/' + source.path, m_to + u'/' + source.path, source.size, source.modified,
                                 source.permissions};
            m_total += source.size;
            if (exists && !m_mayReplace.contains(source.path))
                m_inTheWay << source.path;
        }
    }
    m_total += m_copied = m_arrived;
    if (m_inTheWay.isEmpty())
        makeFolders();
    else
        setState(State::Asking, m_inTheWay.size() == 1 ? tr("A different %1 is there already.").arg(m_inTheWay.first())
                                                       : tr("%n file(s) there would be replaced, such as %1.", nullptr,
                                                            int(m_inTheWay.size()))
                                                             .arg(m_inTheWay.first()));
}

// Two at once would write into the same part file.
bool Transfer::clashesWithAnother() const
{
    QSet<QString> taken;
    for (const Transfer *other : std::as_const(allTransfers)) {
        if (other == this || other->m_state != State::Copying || other->m_direction != m_direction)
            continue;
        for (const FileCopy &copy : other->m_copies)
            taken.insert(copy.destination);
    }
    return std::ranges::any_of(m_copies, [&taken](const FileCopy &copy) { return taken.contains(copy.destination); });
}

void Transfer::makeFolders()
{
    if (clashesWithAnother()) {
        setState(State::Stopped, tr("Another transfer is writing the same file."));
        return;
    }
    setState(State::Copying);
    if (m_direction == Direction::Download || m_folders.isEmpty()) {
        const auto unmade =
            std::ranges::find_if_not(m_folders, [](const QString &folder) { return QDir().mkpath(folder); });
        if (unmade == m_folders.end())
            copy();
        else
            setState(State::Stopped, tr("%1 could not be made.").arg(*unmade));
        return;
    }
    const auto make = makeQuery<void>({.program = "mkdir", .arguments = QStringList{"-p", "--"} + m_folders},
                                      [](const QString &) { return Result<void>(); });
    m_cluster.connection().ask(make, m_attempt.get(), [this](const Result<void> &made) {
        if (made)
            copy();
        else
            setState(State::Stopped, made.error().text());
    });
}

void Transfer::copy()
{
    const bool isUpload = m_direction == Direction::Upload;
    const Process *process =
        m_cluster.connection().start({.program = isUpload ? u"sftp-upload"_s : u"sftp-download"_s,
                                      .arguments = QStringList{m_from, m_to} + m_names,
                                      .mode = isUpload ? Command::Mode::Upload : Command::Mode::Download,
                                      .timeLimit = 0s,
                                      .copies = m_copies},
                                     m_attempt.get());
    connect(process, &Process::output, m_attempt.get(), [this](const QByteArray &lines) {
        const QByteArrayList counts = lines.trimmed().split('\n');
        m_resumedFrom = m_resumedFrom.value_or(counts.first().toLongLong());
        m_copied = m_arrived + counts.last().toLongLong();
        emit changed();
    });
    connect(process, &Process::finished, m_attempt.get(), [this](const Exit &exit) {
        if (!exit.succeeded()) {
            setState(State::Stopped,
                     tr("Stopped at %1 of %2: %3.").arg(formatSize(m_copied), formatSize(m_total), exit.text()));
            return;
        }
        m_copied = m_total;
        setState(State::Done,
                 tr("Done: %1.").arg(formatSize(m_total))
                     + (m_skipped > 0 ? u' ' + tr("Links and special files left out: %1.").arg(m_skipped) : QString()));
    });
}

void Transfer::setState(State state, const QString &words)
{
    m_state = state;
    m_words = words;
    m_resumesWhenOnline = state == State::Stopped && !m_cluster.connection().isOpen();
    emit changed();
}

} // namespace cloister
