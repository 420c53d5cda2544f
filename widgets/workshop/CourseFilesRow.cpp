#include "widgets/workshop/CourseFilesRow.h"

#include "cluster/jobs/WorkshopJobs.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

#include <QDialog>

namespace cloister {

CourseFilesRow::CourseFilesRow(SiteSession &session)
    : m_session(session)
    , m_status(makeParagraph())
    , m_notice(new Notice)
    , m_get(makeButton(tr("Get my copy"), "getCourseFiles"))
    , m_browse(makeButton(tr("Browse"), "browseCourseFiles", "link"))
    , m_restore(makeButton(tr("Restore a file…"), "restoreCourseFile", "link"))
{
    setLayout(makeColumn({makeRow({stretched(m_status), m_restore, m_browse, m_get}), m_notice}));
    connect(m_get, &QPushButton::clicked, this, [this] { launch(run(CourseCopy::Action::Copy, {})); });
    connect(m_browse, &QPushButton::clicked, this, [this] { emit folderRequested(pathText(lessonFolder(m_session))); });
    connect(m_restore, &QPushButton::clicked, this, &CourseFilesRow::askWhichToRestore);
    connect(&m_visibility, &VisibilityWatch::changed, this, &CourseFilesRow::look);
    connect(&session, &SiteSession::stateChanged, this, &CourseFilesRow::look);
    present();
}

void CourseFilesRow::look()
{
    if (m_visibility.isSeen() && m_session.isOnline() && !m_isBusy)
        launch(run(CourseCopy::Action::List, {}));
}

Task<> CourseFilesRow::run(CourseCopy::Action action, PathText name)
{
    m_isBusy = true;
    present();
    const auto copy = co_await useCourseFiles(m_session, action, this, name);
    m_isBusy = false;
    m_notice->showFailure(failureIn(copy));
    m_copy = copy.value_or(m_copy);
    if (copy && action == CourseCopy::Action::Restore) {
        m_notice->inform(copy->backup.isEmpty()
                             ? tr("The trainer's version of %1 has been restored.").arg(name)
                             : tr("The trainer's version of %1 has been restored. Your version is kept as %2.")
                                   .arg(name, copy->backup));
    }
    present();
}

void CourseFilesRow::askWhichToRestore()
{
    using File = CourseCopy::File;
    const auto state = [](const File &file) {
        return QStringList{tr("Missing"), tr("Differs from the trainer's"), tr("Unchanged")}.at(
            qToUnderlying(file.state));
    };
    auto *model = new KeyedModel<File>(&File::name, {{tr("File"), &File::name}, {tr("Your copy"), state}}, nullptr);
    auto *table = new Table(model, tr("Course files"));
    model->setParent(table);
    model->setRows(m_copy.files);
    table->setMinimumHeight(Theme::lines(14));
    const QDialog *dialog = openDialog(
        this,
        tr("Which file do you want to restore to the trainer's version? Your version is kept under another name."),
        table, tr("Restore"),
        [this, table] { launch(run(CourseCopy::Action::Restore, table->selectedKeys().value(0))); });
    auto *proceed = dialog->findChild<QPushButton *>("confirm");
    proceed->setEnabled(false);
    connect(table, &Table::selectedKeysChanged, proceed,
            [table, proceed] { proceed->setEnabled(!table->selectedKeys().isEmpty()); });
}

void CourseFilesRow::present()
{
    const qsizetype missing = m_copy.count(CourseCopy::State::Missing);
    const bool hasAny = missing < m_copy.files.size();
    const QString folder = lessonFolder(m_session);
    if (!hasAny)
        m_status->setText(tr("This course comes with files. Your copy will be in %1.").arg(folder));
    else if (missing > 0)
        m_status->setText(
            tr("Your copy of the course files, in %1, lacks %n file(s).", nullptr, int(missing)).arg(folder));
    else
        m_status->setText(tr("Your copy of the course files is in %1.").arg(folder));
    m_get->setVisible(!hasAny || missing > 0);
    m_get->setText(hasAny ? tr("Get the missing files") : tr("Get my copy"));
    for (QPushButton *button : {m_browse, m_restore})
        button->setVisible(hasAny);
    for (QPushButton *button : {m_get, m_restore})
        button->setEnabled(!m_isBusy);
}

} // namespace cloister
