#pragma once

#include "cluster/files/Projects.h"
#include "widgets/parts/Page.h"

#include <QPushButton>
#include <QTabWidget>

namespace cloister {

class FileBrowser;
class FileTab;
class FileWork;

// The cluster's files: a tab to browse them, one for the projects that are kept in sync, and one for each open file.
class FilesPage : public Page
{
    Q_OBJECT

public:
    FilesPage(Cluster &cluster, Projects &projects);

    // A folder's path, or a FileLink's key.
    void reveal(const QString &key) override;
    void refresh() override;
    bool isReady() const override;
    QDateTime updated() const override;

    bool isTransferring() const;
    QStringList workInProgress() const;
    // Whether every open file is now saved.
    Task<bool> saveAll(QObject *context);

signals:
    void formRequested(const cloister::JobForm &form);

protected:
    void present() override;
    QWidget *mainView() const override;

private:
    QList<FileTab *> fileTabs() const;
    FileTab *addTab(const PathText &path);
    void openFile(const PathText &path, int line = 0);
    void askToClose(FileTab *tab);
    void followMove(const PathText &from, const PathText &to);

    Projects &m_projects;
    Notice *m_notice;
    FileWork *m_work;
    FileBrowser *m_browser;
    QTabWidget *m_tabs;
    QPushButton *m_backToJob;
    QString m_askingJob;
};

} // namespace cloister
