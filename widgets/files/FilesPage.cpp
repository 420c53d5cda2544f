#include "widgets/files/FilesPage.h"

#include "base/Text.h"
#include "widgets/files/FileBrowser.h"
#include "widgets/files/FileLink.h"
#include "widgets/files/FileTab.h"
#include "widgets/files/SyncPanel.h"
#include "widgets/parts/Dialogs.h"

#include <QPointer>
#include <QTabBar>

namespace cloister {

FilesPage::FilesPage(Cluster &cluster, Projects &projects)
    : Page(cluster, tr("Files"))
    , m_projects(projects)
    , m_notice(new Notice)
    , m_work(new FileWork(cluster, *m_notice))
    , m_browser(new FileBrowser(cluster, *m_work, *m_notice))
    , m_tabs(new QTabWidget)
    , m_backToJob(makeButton({}, "backToJob", "link"))
{
    auto *sync = new SyncPanel(cluster, projects, *m_notice);
    m_tabs->tabBar()->setAccessibleName(tr("Folders and open files"));
    m_tabs->addTab(m_browser, tr("Browse"));
    m_tabs->addTab(sync, tr("Sync"));
    QPushButton *list = makeMenuButton(tr("Tabs"), "listTabs", [this](QMenu &menu) {
        for (int index = 0; index < m_tabs->count(); ++index)
            menu.addAction(m_tabs->tabText(index), m_tabs, [this, index] { m_tabs->setCurrentIndex(index); });
    });
    m_tabs->setCornerWidget(makePanel(makeRow({m_backToJob, list})));
    m_backToJob->hide();
    // Below the list, so that a message does not move the rows from under the pointer.
    setContent(makeColumn({stretched(m_tabs), m_notice, m_work}));

    connect(m_tabs, &QTabWidget::currentChanged, m_notice, &QWidget::hide);
    connect(m_backToJob, &QPushButton::clicked, this, [this] {
        m_backToJob->hide();
        emit pageRequested("job", m_askingJob);
    });
    connect(m_browser, &FileBrowser::fileChosen, this, [this](const PathText &path) { openFile(path); });
    connect(&m_browser->fileActions(), &FileActions::terminalRequested, this, &Page::terminalRequested);
    connect(&m_browser->fileActions(), &FileActions::formRequested, this, &FilesPage::formRequested);
    connect(sync, &SyncPanel::folderChosen, this, &FilesPage::reveal);
    connect(m_work, &FileWork::filesChanged, m_browser, &FileBrowser::reload);
    connect(m_work, &FileWork::moved, this, &FilesPage::followMove);
    for (const Result<store::Draft> &draft : store::loadDrafts(cluster.storageKey()))
        cluster.reportStored(
            draft.map([this](const store::Draft &unsaved) { addTab(unsaved.path)->showDraft(unsaved); }));
    if (!fileTabs().isEmpty())
        m_notice->inform(
            tr("Changes that you had not saved are open in %n tab(s) above.", nullptr, int(fileTabs().size())));
    setFeeds({&cluster.storage()});
}

void FilesPage::reveal(const QString &key)
{
    if (const auto link = FileLink::fromKey(key)) {
        m_askingJob = link->jobId;
        m_backToJob->setText(tr("Back to job %1").arg(m_askingJob));
        m_backToJob->setHidden(m_askingJob.isEmpty());
        openFile(link->path, link->line);
        return;
    }
    m_tabs->setCurrentWidget(m_browser);
    m_browser->go(key);
    m_browser->view()->setFocus();
}

void FilesPage::refresh()
{
    m_browser->reload();
    if (auto *tab = qobject_cast<FileTab *>(m_tabs->currentWidget()))
        tab->reload();
}

bool FilesPage::isReady() const
{
    return Page::isReady() && (m_browser->updated().isValid() || !m_browser->isVisible());
}

QDateTime FilesPage::updated() const
{
    return m_browser->isVisible() ? m_browser->updated() : QDateTime();
}

bool FilesPage::isTransferring() const
{
    return m_work->isTransferring();
}

QStringList FilesPage::workInProgress() const
{
    QStringList lines = m_work->workInProgress();
    for (const FileTab *tab : fileTabs()) {
        if (tab->editor().isModified())
            lines << tr("Your changes to %1 are not saved on the cluster. They will be on the Files page when you come "
                        "back.")
                         .arg(fileNameOf(tab->path()));
    }
    return lines;
}

Task<bool> FilesPage::saveAll(QObject *context)
{
    const QList<FileTab *> open = fileTabs();
    const QList<QPointer<FileTab>> tabs(open.begin(), open.end());
    for (const QPointer<FileTab> &tab : tabs) {
        if (!tab)
            continue;
        Awaited<bool> saved(context);
        // Closing the tab cancels its save, which must not cancel the caller.
        connect(tab, &QObject::destroyed, context, std::bind_front(saved.callback(), false));
        whenDone(tab->editor().save(), saved.callback());
        const bool isSaved = co_await saved;
        if (!isSaved)
            co_return false;
    }
    co_return true;
}

void FilesPage::present()
{
    m_browser->presentStorage();
}

QWidget *FilesPage::mainView() const
{
    return m_browser->isVisible() ? m_browser->view() : m_tabs->currentWidget();
}

QList<FileTab *> FilesPage::fileTabs() const
{
    QList<FileTab *> tabs;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (auto *tab = qobject_cast<FileTab *>(m_tabs->widget(index)))
            tabs << tab;
    }
    return tabs;
}

FileTab *FilesPage::addTab(const PathText &path)
{
    auto *tab = new FileTab(cluster(), path);
    const QString name =
        withoutMnemonics(fontMetrics().elidedText(fileNameOf(path), Qt::ElideMiddle, Theme::characters(28)));
    const int index = m_tabs->addTab(tab, name);
    QPushButton *close = makeIconButton("close", tr("Close %1").arg(fileNameOf(path)), "closeFile", "link");
    m_tabs->tabBar()->setTabButton(index, QTabBar::RightSide, close);
    m_tabs->setTabToolTip(index, plainToolTip(path));
    connect(close, &QPushButton::clicked, tab, &FileTab::closeRequested);
    connect(tab, &FileTab::closeRequested, this, [this, tab] { askToClose(tab); });
    connect(tab, &FileTab::formRequested, this, &FilesPage::formRequested);
    connect(tab, &FileTab::openWithRequested, this, [this, path] { m_work->askToOpenWith(path); });
    connect(tab, &FileTab::downloadRequested, this, [this, path] { m_work->askToDownload({path}); });
    connect(&tab->editor(), &FileEditor::stateChanged, tab, [this, tab, name] {
        m_tabs->setTabText(m_tabs->indexOf(tab), tab->editor().isModified() ? name + u" •"_s : name);
    });
    connect(&tab->editor(), &FileEditor::saved, this,
            [this, path](const QString &oldChecksum, const QByteArray &bytes) {
                if (const QString outcome = m_projects.repeatSave(path, oldChecksum, bytes); !outcome.isEmpty())
                    m_notice->inform(outcome);
            });
    return tab;
}

void FilesPage::openFile(const PathText &path, int line)
{
    const QList<FileTab *> tabs = fileTabs();
    const auto open = std::ranges::find(tabs, path, &FileTab::path);
    FileTab *tab = open != tabs.end() ? *open : addTab(path);
    m_tabs->setCurrentWidget(tab);
    tab->setFocus();
    if (line > 0)
        tab->goToLine(line);
}

void FilesPage::askToClose(FileTab *tab)
{
    const auto close = [this, tab] {
        const bool wasCurrent = m_tabs->currentWidget() == tab;
        tab->editor().discardChanges();
        m_tabs->removeTab(m_tabs->indexOf(tab));
        tab->deleteLater();
        if (wasCurrent && fileTabs().isEmpty())
            m_tabs->setCurrentWidget(m_browser);
        setFocus();
    };
    if (tab->editor().isModified())
        confirm(tab, tr("Discard your changes to %1?").arg(fileNameOf(tab->path())), tr("They have not been saved."),
                tr("Discard"), tr("Keep editing"), close);
    else
        close();
}

// A file that is open goes on under its new name, with any changes that were not saved.
void FilesPage::followMove(const PathText &from, const PathText &to)
{
    for (FileTab *old : fileTabs()) {
        if (!isWithin(old->path(), from))
            continue;
        const PathText path = to + old->path().sliced(from.size());
        FileTab *tab = addTab(path);
        m_tabs->tabBar()->moveTab(m_tabs->indexOf(tab), m_tabs->indexOf(old));
        if (old->editor().isModified()) {
            const store::Draft draft{path, old->editor().oldChecksum(), old->editor().bytes()};
            cluster().reportStored(store::saveDraft(cluster().storageKey(), draft));
            tab->showDraft(draft);
        }
        if (m_tabs->currentWidget() == old)
            m_tabs->setCurrentWidget(tab);
        old->editor().discardChanges();
        m_tabs->removeTab(m_tabs->indexOf(old));
        old->deleteLater();
    }
}

} // namespace cloister
