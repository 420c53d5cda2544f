#include "widgets/paths/PathPicker.h"

#include "base/Text.h"
#include "cluster/files/FilePlaces.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/FileList.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

namespace cloister {

namespace {

class PathChooser : public QWidget
{
public:
    PathChooser(Cluster &cluster, const QString &suggestion, Wanted wanted)
        : m_cluster(cluster)
        , m_answer(new QLineEdit(suggestion))
        , m_list(new FileList(Tr::tr("Files to choose from")))
    {
        m_answer->setObjectName("answer");
        m_answer->setAccessibleName(Tr::tr("Path on the cluster"));
        new PathCompleter(*m_answer, cluster);
        m_list->setMinimumHeight(Theme::lines(16));
        m_list->setColumnHidden(3, true);
        m_list->setShowsFiles(wanted != Wanted::Folder);
        QPushButton *up = makeIconButton("up", Tr::tr("Up one folder"), "pickerUp", "quiet");
        auto *hidden = new QCheckBox(Tr::tr("Hidden files"));
        QPushButton *places =
            makeMenuButton(Tr::tr("Go to"), "pickerPlaces", [this](QMenu &menu) { listPlaces(menu); });
        setLayout(makeColumn({makeRow({up, places, m_answer, hidden}), m_list}));
        setFocusProxy(m_answer);

        connect(hidden, &QCheckBox::toggled, m_list, &FileList::setShowsHidden);
        connect(up, &QPushButton::clicked, this, [this] { enter(folderAbove(m_folder)); });
        connect(m_list, &Table::selectedKeysChanged, this, [this] {
            for (const QString &name : m_list->selectedKeys())
                m_answer->setText(pathFrom(m_folder, name));
        });
        connect(m_list, &Table::keyActivated, this, [this](const QString &name) {
            if (m_list->entry(name).value_or(FileEntry()).isFile())
                ancestorOf<QDialog>(this)->accept();
            else
                enter(pathFrom(m_folder, name));
        });
        // The suggestion may be a file, or may not exist yet.
        connect(
            m_list, &FileList::listed, this,
            [this] {
                if (m_list->listing()->failure() && m_list->listing()->realFolder().isEmpty() && m_isStarting
                    && m_folder != u"/" && m_cluster.isOnline())
                    list(folderAbove(m_folder));
            },
            Qt::QueuedConnection);
        list(resolveTyped(cluster, suggestion));
        if (StorageWatch &storage = cluster.storage(); !storage.isSettled() && !storage.isLoading())
            storage.refresh();
    }

    QString path() const { return plainPath(resolveTyped(m_cluster, m_answer->text())); }

private:
    void listPlaces(QMenu &menu)
    {
        for (const FilePlace &place : filePlaces(m_cluster, m_cluster.storage()))
            menu.addAction(themedIcon(place.icon), withoutMnemonics(place.label), this,
                           [this, folder = place.path] { enter(folder); });
    }

    void list(const PathText &folder)
    {
        m_folder = folder;
        m_list->follow(FolderListing::of(m_cluster, folder), Tr::tr("This folder is empty."));
    }

    void enter(const PathText &folder)
    {
        m_isStarting = false;
        list(folder);
        m_answer->setText(folder);
    }

    Cluster &m_cluster;
    QLineEdit *m_answer;
    FileList *m_list;
    PathText m_folder;
    bool m_isStarting = true;
};

} // namespace

void askForPath(QWidget *parent, Cluster &cluster, const QString &question, const QString &suggestion,
                const std::function<void(const QString &)> &given, Wanted wanted)
{
    auto *chooser = new PathChooser(cluster, suggestion, wanted);
    openDialog(parent, question, chooser, Tr::tr("Choose"), [chooser, given] { given(chooser->path()); });
    chooser->setFocus();
}

void offerPaths(QWidget *field, Cluster &cluster, Wanted wanted, const PathCompleter::Base &base)
{
    const auto *box = qobject_cast<QComboBox *>(field);
    auto *edit = box ? box->lineEdit() : static_cast<QLineEdit *>(field);
    // A box's list holds its usual choices, which a second list would cover.
    if (!box)
        new PathCompleter(*edit, cluster, base);
    QAction *browse = edit->addAction(themedIcon("files"), QLineEdit::TrailingPosition);
    browse->setObjectName("browseCluster");
    browse->setText(Tr::tr("Browse the cluster…"));
    browse->setShortcut(Qt::CTRL | Qt::Key_O);
    browse->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (box)
        field->addAction(browse);
    QObject::connect(browse, &QAction::triggered, edit, [field, edit, &cluster, wanted, base, isBox = box != nullptr] {
        const PathText start =
            resolveTyped(cluster, isBox ? QString() : edit->text(), resolveTyped(cluster, base ? base() : QString()));
        askForPath(
            field->parentWidget(), cluster,
            wanted == Wanted::Folder ? Tr::tr("Choose a folder on the cluster:")
                                     : Tr::tr("Choose a file or folder on the cluster:"),
            start, [edit](const QString &path) { edit->setText(path); }, wanted);
    });
}

} // namespace cloister
