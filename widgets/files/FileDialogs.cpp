#include "widgets/files/FileDialogs.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/files/FilePlaces.h"
#include "cluster/files/FileTask.h"
#include "cluster/files/RemoteFile.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/FileList.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>

namespace cloister {

namespace {

QString listOfNames(const QList<PathText> &paths)
{
    constexpr qsizetype mostNamed = 8;
    QStringList lines = paths.mid(0, mostNamed);
    if (paths.size() > mostNamed)
        lines << Tr::tr("and %L1 more").arg(paths.size() - mostNamed);
    return lines.join(u'\n');
}

class AccessForm : public QWidget
{
public:
    AccessForm(SiteSession &session, const QList<PathText> &paths)
        : m_paths(paths)
    {
        m_audience->setObjectName("audience");
        m_audience->addItem(Tr::tr("The same people as now"), QString());
        m_audience->addItem(Tr::tr("Only me"), "go=");
        m_audience->addItem(Tr::tr("Only my project can read it"), "g=rX,o=");
        m_audience->addItem(Tr::tr("Only my project can read and change it"), "u+w,g=rwX,o=");
        m_audience->addItem(Tr::tr("Everyone on the cluster can read it"), "go=rX");
        m_group->setObjectName("group");
        QStringList groups = session.identity().groups;
        std::ranges::stable_partition(groups,
                                      [&session](const QString &group) { return group != session.identity().user; });
        m_group->addItems(groups);
        m_runs->setObjectName("runs");
        auto *form = new QFormLayout(this);
        form->setContentsMargins({});
        form->addRow(Tr::tr("Now"), m_now);
        form->addRow(Tr::tr("Who can use it"), m_audience);
        form->addRow(Tr::tr("Project's group"), m_group);
        form->addRow(QString(), m_writable);
        form->addRow(QString(), m_runs);
        form->addRow(m_commands);
        m_writable->setObjectName("writable");
        m_writable->setEnabled(false);
        m_runs->setEnabled(false);
        m_commands->setMinimumHeight(Theme::lines(2));
        m_commands->setAlignment(Qt::AlignTop);
        for (const QComboBox *box : {m_audience, m_group})
            connect(box, &QComboBox::currentIndexChanged, this, &AccessForm::present);
        for (const QCheckBox *box : {m_writable, m_runs})
            connect(box, &QCheckBox::toggled, this, &AccessForm::present);
        whenDone(readRemoteFile(session, paths.first(), {}, this),
                 [this](const Result<FileContent> &first) { showFirst(first); });
        present();
    }

    FileChange change() const
    {
        QStringList modes{m_audience->currentData().toString()};
        if (m_runs->isChecked() != m_ranBefore)
            modes.prepend(m_ranBefore ? u"a-x"_s : u"u+x"_s);
        if (m_writable->isChecked() != m_wasWritable)
            modes << (m_wasWritable ? u"a-w"_s : u"u+w"_s);
        return {.kind = FileChange::Kind::SetAccess,
                .paths = m_paths,
                .mode = distinct(modes).join(u','),
                .group = isForGroup() ? m_group->currentText() : QString()};
    }

private:
    bool isForGroup() const { return m_audience->currentData().toString().contains("g="_L1); }

    void showFirst(const Result<FileContent> &first)
    {
        if (!first) {
            m_now->setText(first.error().detail);
            return;
        }
        m_now->setText(Tr::tr("%1 is %2, and belongs to %3 and the group %4.")
                           .arg(first->entry.name, modeText(first->entry.mode), first->owner, first->group));
        m_runs->setEnabled(m_paths.size() == 1 && first->entry.isFile());
        m_ranBefore = m_runs->isEnabled() && (first->entry.mode & 0100) != 0;
        m_runs->setChecked(m_ranBefore);
        m_writable->setEnabled(m_paths.size() == 1);
        m_wasWritable = m_writable->isEnabled() && (first->entry.mode & 0200) != 0;
        m_writable->setChecked(m_wasWritable);
        if (first->group != first->owner && !isForGroup())
            m_group->setCurrentText(first->group);
    }

    void present()
    {
        m_group->setEnabled(isForGroup());
        const FileChange planned = change();
        QStringList lines;
        if (!planned.group.isEmpty())
            lines << "chgrp -R "_L1 + planned.group;
        if (!planned.mode.isEmpty())
            lines << "chmod -R "_L1 + planned.mode;
        m_commands->setText(lines.isEmpty() ? QString() : Tr::tr("Cloister will run: %1").arg(lines.join("; "_L1)));
    }

    QList<PathText> m_paths;
    QLabel *m_now = makeParagraph(Tr::tr("Loading…"));
    QComboBox *m_audience = new QComboBox;
    QComboBox *m_group = new QComboBox;
    QCheckBox *m_writable = new QCheckBox(Tr::tr("I can change it"));
    QCheckBox *m_runs = new QCheckBox(Tr::tr("It can be run as a program"));
    QLabel *m_commands = makeParagraph({}, "muted");
    bool m_wasWritable = false;
    bool m_ranBefore = false;
};

} // namespace

void askToDelete(QWidget *parent, Cluster &cluster, const QList<PathText> &paths,
                 const std::function<void(const std::optional<FileCount> &)> &agreed)
{
    auto *count = new FileTask(cluster, cluster.storage(), {.kind = FileChange::Kind::Count, .paths = paths});
    QLabel *amount = makeParagraph(Tr::tr("Counting…"), "strong");
    QLabel *warning = makeParagraph(
        Tr::tr("A cluster has no trash folder, so this cannot be undone. Files that links point to are not deleted."));
    QWidget *content = makePanel(makeColumn({makeParagraph(listOfNames(paths), "muted"), amount, warning}, 10));
    QDialog *dialog = openDialog(parent, Tr::tr("Delete %1?").arg(selectionText(paths)), content, Tr::tr("Delete"),
                                 [count, agreed] { agreed(count->report().total); });
    count->setParent(dialog);
    auto *proceed = dialog->findChild<QPushButton *>("confirm");
    proceed->setEnabled(false);
    dialog->findChild<QPushButton *>("decline")->setDefault(true);
    QObject::connect(count, &FileTask::finished, dialog, [=](const Result<void> &counted) {
        const auto total = count->report().total;
        if (!counted)
            amount->setText(counted.error().text());
        else
            amount->setText(total
                                ? Tr::tr("This removes %1.").arg(countText(*total))
                                : Tr::tr("This removes everything inside. The site does not allow counting it first."));
        warning->setVisible(counted.has_value());
        proceed->setEnabled(counted.has_value());
    });
}

void askAboutAccess(QWidget *parent, SiteSession &session, const QList<PathText> &paths,
                    const std::function<void(const FileChange &)> &agreed)
{
    auto *form = new AccessForm(session, paths);
    const QString question =
        Tr::tr("Who can use %1? A change to a folder applies to everything in it.").arg(selectionText(paths));
    openDialog(parent, question, form, Tr::tr("Change"), [form, agreed] {
        if (!form->change().mode.isEmpty())
            agreed(form->change());
    });
}

void askToMoveOrCopy(QWidget *parent, const QList<PathText> &paths, const PathText &folder,
                     const std::function<void(const FileChange &)> &agreed)
{
    QMessageBox *box = makeMessageBox(parent, Tr::tr("Move or copy %1 to %2?").arg(selectionText(paths), folder));
    for (const auto &[text, name, kind] : {std::tuple(Tr::tr("Move"), "moveThere", FileChange::Kind::Move),
                                           std::tuple(Tr::tr("Copy"), "copyThere", FileChange::Kind::Copy)}) {
        QPushButton *button = box->addButton(text, QMessageBox::AcceptRole);
        button->setObjectName(name);
        QObject::connect(button, &QPushButton::clicked, parent,
                         [agreed, change = FileChange{kind, paths, folder}] { agreed(change); });
    }
    box->addButton(Tr::tr("Cancel"), QMessageBox::RejectRole);
    box->open();
}

void askForName(QWidget *parent, const QString &question, const QString &suggestion, const QString &verb,
                const std::function<void(const PathText &)> &given)
{
    auto *edit = new QLineEdit(suggestion);
    edit->setObjectName("answer");
    edit->setAccessibleName(question);
    QLabel *problem = makeLabel({}, "danger");
    const QDialog *dialog = openDialog(parent, question, makePanel(makeColumn({edit, problem}, 2)), verb,
                                       [edit, given] { given(pathText(pathBytes(edit->text()))); });
    const auto check = [edit, problem, proceed = dialog->findChild<QPushButton *>("confirm")] {
        const QString why = problemWithName(edit->text());
        problem->setText(edit->text().isEmpty() ? QString() : why);
        proceed->setEnabled(why.isEmpty());
    };
    QObject::connect(edit, &QLineEdit::textChanged, edit, check);
    check();
    edit->setFocus();
    const qsizetype dot = suggestion.indexOf(u'.', 1);
    edit->setSelection(0, int(dot > 0 ? dot : suggestion.size()));
}

} // namespace cloister
