#include "widgets/storage/FilesView.h"

#include "base/Text.h"
#include "widgets/storage/TransferRow.h"

#include <QAbstractFileIconProvider>
#include <QFileInfo>
#include <QHeaderView>
#include <QMimeData>
#include <QUrl>

#include <utility>

namespace cloister {

namespace {

QList<KeyedModel<FileEntry>::Column> fileColumns()
{
    const auto icon = [](const FileEntry &entry) { return themedIcon(entry.isFolder ? u"folder"_s : u"file"_s); };
    const auto size = [](const FileEntry &entry) {
        return entry.isFolder || entry.size < 0 ? std::nullopt : std::optional(entry.size);
    };
    return {{Tr::tr("Name"), &FileEntry::path, {}, icon},
            {Tr::tr("Size"),
             [size](const FileEntry &entry) { return size(entry) ? formatSize(entry.size) : QString(); }, size},
            {Tr::tr("Changed"),
             [](const FileEntry &entry) {
                 return QDateTime::fromSecsSinceEpoch(entry.modified).toString(u"yyyy-MM-dd HH:mm");
             },
             &FileEntry::modified}};
}

class PlainIcons : public QAbstractFileIconProvider
{
public:
    QIcon icon(IconType type) const override { return type == File ? m_file : m_folder; }
    QIcon icon(const QFileInfo &file) const override { return file.isDir() ? m_folder : m_file; }

private:
    QIcon m_file = themedIcon("file");
    QIcon m_folder = themedIcon("folder");
};

// With sizes as the cluster's side shows them.
class LocalFileModel : public QFileSystemModel
{
public:
    using QFileSystemModel::QFileSystemModel;

    QVariant data(const QModelIndex &index, int role) const override
    {
        constexpr int sizeColumn = 1;
        if (role == Qt::DisplayRole && index.column() == sizeColumn && !isDir(index))
            return formatSize(size(index));
        return role == Qt::TextAlignmentRole ? QVariant() : QFileSystemModel::data(index, role);
    }
};

QStringList droppedFiles(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths << QDir::cleanPath(url.toLocalFile());
    }
    return paths;
}

} // namespace

FilesView::FilesView(SiteSession &session)
    : m_session(session)
    , m_localFiles(new LocalFileModel(this))
    , m_local(new QTreeView)
    , m_localPath(new QLineEdit)
    , m_remoteFiles(new KeyedModel<FileEntry>(&FileEntry::path, fileColumns(), this))
    , m_remote(new Table(m_remoteFiles, tr("Files on the cluster")))
    , m_remotePath(new QLineEdit)
    , m_remoteState(new StateView(m_remote))
    , m_remoteNotice(new Notice)
    , m_transfers(makeColumn({nullptr}, 2))
    , m_transferArea(makeScrolling(m_transfers))
{
    QHBoxLayout *sides = makeRow({stretched(makeLocalSide()), stretched(makeRemoteSide())}, gap);
    followZoom(this, [this] {
        m_transferArea->setFixedHeight(Theme::lines(5));
        m_local->setIconSize({Theme::scaled(16), Theme::scaled(16)});
    });
    m_transferArea->hide();
    setLayout(makeColumn({sides, m_transferArea}));
    layout()->setContentsMargins(0, 8, 0, 0);
    for (QWidget *target : {m_local->viewport(), static_cast<QWidget *>(m_remoteState)}) {
        target->setAcceptDrops(true);
        target->installEventFilter(this);
    }
}

void FilesView::openRemote(const QString &path)
{
    const QString folder = m_session.identity().resolve(path);
    m_remotePath->setText(folder);
    if (std::exchange(m_remoteFolder, folder) != folder) {
        m_remoteFiles->setRows({});
        m_remoteNotice->hide();
        m_remoteState->showMessage({.icon = "wait", .title = tr("Loading…")});
    }
    m_listing = std::make_unique<QObject>();
    whenDone(listFolder(m_session.connection(), folder, m_listing.get()), [this](const Result<FolderListing> &listing) {
        auto [rows, isCut] = listing.value_or(FolderListing());
        const auto rank = [](const FileEntry &entry) {
            return std::pair(entry.path.startsWith(u'.'), !entry.isFolder);
        };
        std::ranges::sort(rows, [rank](const FileEntry &left, const FileEntry &right) {
            return rank(left) != rank(right) ? rank(left) < rank(right) : naturalLess(left.path, right.path);
        });
        m_remoteFiles->setRows(rows);
        m_remoteNotice->warn(isCut ? tr("This folder holds more than %L1 items, and only that many are shown. "
                                        "Downloading the folder copies all of them.")
                                         .arg(rows.size())
                                   : QString());
        if (!listing)
            m_remoteState->showFailure(listing.error());
        else if (rows.isEmpty())
            m_remoteState->showMessage({"folder", tr("This folder is empty"), tr("Drop files here to upload them.")});
        else
            m_remoteState->showContent();
    });
}

int FilesView::activeTransferCount() const
{
    return int(std::ranges::count_if(findChildren<Transfer *>(), &Transfer::isActive));
}

bool FilesView::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return false;
    auto *drop = static_cast<QDropEvent *>(event);
    const bool isUpload = watched == m_remoteState;
    const QStringList files = droppedFiles(*drop->mimeData());
    // Always a copy: a file manager would delete what it took to have been moved.
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(isUpload ? !files.isEmpty() : drop->source() == m_remote);
    if (event->type() != QEvent::Drop || !drop->isAccepted())
        return true;
    const QString folder = folderUnder(isUpload, drop->position().toPoint());
    if (isUpload)
        upload(files, folder);
    else
        download(folder);
    return true;
}

QString FilesView::folderUnder(bool onCluster, QPoint position) const
{
    if (!onCluster) {
        const QModelIndex index = m_local->indexAt(position).siblingAtColumn(0);
        return index.isValid() && m_localFiles->isDir(index) ? m_localFiles->fileName(index) : QString();
    }
    const QPoint inRows = m_remote->viewport()->mapFrom(m_remoteState, position);
    const FileEntry entry =
        m_remoteFiles->find(m_remote->indexAt(inRows).data(KeyRole).toString()).value_or(FileEntry());
    return entry.isFolder && inRows.y() >= 0 ? entry.path : QString();
}

void FilesView::showEvent(QShowEvent * /*event*/)
{
    if (m_localPath->text().isEmpty())
        openLocal(QDir::homePath());
    openRemote(m_remoteFolder);
}

QLayout *FilesView::makeLocalSide()
{
    static PlainIcons icons;
    m_localFiles->setIconProvider(&icons);
    m_local->addAction(tr("Show or hide hidden files"), this,
                       [this] { m_localFiles->setFilter(m_localFiles->filter() ^ QDir::Hidden); });
    m_local->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_local->setModel(m_localFiles);
    m_local->setObjectName("localFiles");
    m_local->setAccessibleName(tr("Files on this computer"));
    m_local->setRootIsDecorated(false);
    m_local->setItemsExpandable(false);
    m_local->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_local->setDragEnabled(true);
    m_local->setSortingEnabled(true);
    m_local->sortByColumn(0, Qt::AscendingOrder);
    m_local->hideColumn(2);
    m_local->hideColumn(3);
    m_local->header()->setStretchLastSection(false);
    m_local->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_localPath->setObjectName("localPath");
    m_localPath->setAccessibleName(tr("Folder on this computer"));
    QPushButton *up = makeButton(tr("Up"), "localUp");
    QPushButton *send = makeButton(tr("Upload →"), "upload");
    send->setEnabled(false);

    connect(m_localPath, &QLineEdit::returnPressed, this, [this] { openLocal(m_localPath->text().trimmed()); });
    connect(up, &QPushButton::clicked, this, [this] { openLocal(m_localFiles->rootPath() + "/.."_L1); });
    connect(m_local, &QTreeView::activated, this,
            [this](const QModelIndex &index) { openLocal(m_localFiles->filePath(index)); });
    connect(m_local->selectionModel(), &QItemSelectionModel::selectionChanged, send,
            [this, send] { send->setEnabled(m_local->selectionModel()->hasSelection()); });
    connect(send, &QPushButton::clicked, this, [this] {
        QStringList paths;
        for (const QModelIndex &index : m_local->selectionModel()->selectedIndexes())
            paths << m_localFiles->filePath(index);
        paths.removeDuplicates();
        upload(paths);
    });
    return makeColumn(
        {makeRow({makeLabel(tr("This computer"), "strong"), m_localPath, up}), m_local, makeRow({nullptr, send})});
}

QLayout *FilesView::makeRemoteSide()
{
    m_remote->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_remote->setDragEnabled(true);
    m_remote->setRowPadding(8);
    m_remote->horizontalHeader()->setStretchLastSection(false);
    m_remote->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_remote->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_remoteState->setObjectName("remoteFiles");
    m_remotePath->setObjectName("remotePath");
    m_remotePath->setAccessibleName(tr("Folder on the cluster"));
    QPushButton *up = makeButton(tr("Up"), "remoteUp");
    QPushButton *fetch = makeButton(tr("← Download"), "download");
    fetch->setEnabled(false);

    connect(m_remotePath, &QLineEdit::returnPressed, this, [this] { openRemote(m_remotePath->text().trimmed()); });
    connect(up, &QPushButton::clicked, this, [this] { openRemote(QFileInfo(m_remoteFolder).path()); });
    connect(m_remote, &Table::keyActivated, this, [this](const QString &name) {
        if (m_remoteFiles->find(name).value_or(FileEntry()).isFolder)
            openRemote(pathFrom(m_remoteFolder, name));
    });
    connect(m_remote, &Table::selectedKeysChanged, fetch,
            [this, fetch] { fetch->setEnabled(!m_remote->selectedKeys().isEmpty()); });
    connect(fetch, &QPushButton::clicked, this, [this] { download(); });
    return makeColumn({makeRow({makeLabel(tr("Cluster"), "strong"), m_remotePath, up}), m_remoteNotice, m_remoteState,
                       makeRow({fetch, nullptr, makeLabel(tr("Or drag files across."), "muted")})});
}

void FilesView::openLocal(const QString &path)
{
    const QString folder = QDir::cleanPath(path.startsWith(u'~') ? QDir::homePath() + path.sliced(1) : path);
    if (QFileInfo(folder).isDir()) {
        m_local->clearSelection();
        m_local->setRootIndex(m_localFiles->setRootPath(folder));
    }
    m_localPath->setText(m_localFiles->rootPath());
}

void FilesView::upload(const QStringList &paths, const QString &folder)
{
    begin(Transfer::Direction::Upload, paths, pathFrom(m_remoteFolder, folder));
}

void FilesView::download(const QString &folder)
{
    QStringList paths;
    for (const QString &name : m_remote->selectedKeys())
        paths << pathFrom(m_remoteFolder, name);
    begin(Transfer::Direction::Download, paths, pathFrom(m_localFiles->rootPath(), folder));
}

void FilesView::begin(Transfer::Direction direction, const QStringList &sources, const QString &destination)
{
    // Both sides show a link as what it leads to, so that is what the user has chosen.
    TransferRequest request{.direction = direction, .destination = destination.toUtf8(), .followsNamedLinks = true};
    for (const QString &source : sources)
        request.sources << source.toUtf8();
    auto *transfer = new Transfer(m_session, request);
    m_transfers->insertWidget(0, new TransferRow(transfer));
    m_transferArea->show();
    connect(transfer, &Transfer::changed, this, [this, transfer] {
        if (!transfer->isActive() && transfer->direction() == Transfer::Direction::Upload
            && m_session.connection().isOpen())
            openRemote(m_remoteFolder);
    });
    transfer->start();
}

} // namespace cloister
