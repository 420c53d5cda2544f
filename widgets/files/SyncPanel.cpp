#include "widgets/files/SyncPanel.h"

#include "base/Text.h"
#include "widgets/files/ProjectDialog.h"
#include "widgets/files/SyncDialogs.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/Gauges.h"

#include <QCheckBox>

namespace cloister {

class SyncPanel::Card : public QFrame
{
public:
    explicit Card(SyncPanel &panel)
        : m_panel(panel)
    {
        setRole(this, "card");
        m_onSave->setObjectName("sendsOnSave");
        m_beforeSubmitting->setObjectName("sendsBeforeSubmitting");
        setWidthInCharacters(m_bar, 18);
        QPushButton *browse = makeButton(SyncPanel::tr("Browse"), "browseProject", "link");
        QPushButton *edit = makeButton(SyncPanel::tr("Edit…"), "editProject", "link");
        QPushButton *forget = makeButton(SyncPanel::tr("Stop syncing…"), "forgetProject", "link");
        QPushButton *fetch = makeButton(SyncPanel::tr("Fetch results…"), "fetchResults");
        QPushButton *send = makeButton(SyncPanel::tr("Send changes…"), "sendChanges");
        m_whenIdle = {edit, forget, fetch, send};
        setLayout(makeColumn({makeRow({m_name, nullptr, browse, edit, forget}), m_folders,
                              makeRow({m_onSave, m_beforeSubmitting, nullptr, fetch, send}, gap),
                              makeRow({stretched(m_status), m_bar, m_stop})}));
        layout()->setContentsMargins(16, gap, 16, gap);

        connect(browse, &QPushButton::clicked, this, [this] { emit m_panel.folderChosen(m_sync->project().remote); });
        connect(edit, &QPushButton::clicked, this, [this] { m_panel.edit(m_sync); });
        connect(forget, &QPushButton::clicked, this, &Card::askToForget);
        connect(send, &QPushButton::clicked, this,
                [this] { launch(syncAfterAsking(*m_sync, Transfer::Direction::Upload, m_panel.m_notice)); });
        connect(fetch, &QPushButton::clicked, this,
                [this] { launch(syncAfterAsking(*m_sync, Transfer::Direction::Download, m_panel.m_notice)); });
        connect(m_stop, &QPushButton::clicked, this, [this] { m_sync->stop(); });
        for (const QCheckBox *box : {m_onSave, m_beforeSubmitting})
            connect(box, &QCheckBox::clicked, this, &Card::saveSwitches);
    }

    void present(ProjectSync *sync)
    {
        m_sync = sync;
        const SyncedProject &project = sync->project();
        m_name->setText(sync->name());
        m_folders->setText(
            SyncPanel::tr("%1 on this computer, and %2 on the cluster").arg(project.local, project.remote));
        m_onSave->setChecked(project.sendsOnSave);
        m_beforeSubmitting->setChecked(project.sendsBeforeSubmitting);
        m_status->setText(sync->statusText());
        m_status->setHidden(m_status->text().isEmpty());
        setRole(m_status, sync->needsAttention() ? "warning" : "muted");
        m_bar->setVisible(sync->isBusy());
        m_bar->setFraction(sync->isBusy() ? sync->transfer()->fraction() : 0);
        m_stop->setVisible(sync->isBusy());
        for (QPushButton *button : std::as_const(m_whenIdle))
            button->setEnabled(!sync->isBusy());
    }

private:
    void saveSwitches()
    {
        SyncedProject project = m_sync->project();
        project.sendsOnSave = m_onSave->isChecked();
        project.sendsBeforeSubmitting = m_beforeSubmitting->isChecked();
        m_panel.m_notice.showFailure(failureIn(m_panel.m_projects.save(m_sync, project)));
        present(m_sync);
    }

    void askToForget()
    {
        confirm(&m_panel, SyncPanel::tr("Stop keeping %1 in sync?").arg(m_sync->name()),
                SyncPanel::tr("No files are deleted, here or on the cluster."), SyncPanel::tr("Stop syncing"),
                SyncPanel::tr("Keep it"), [&panel = m_panel, sync = m_sync] {
                    panel.m_notice.showFailure(failureIn(panel.m_projects.forget(*sync)));
                });
    }

    SyncPanel &m_panel;
    ProjectSync *m_sync = nullptr;
    ElidedLabel *m_name = new ElidedLabel("heading");
    ElidedLabel *m_folders = new ElidedLabel("muted");
    QCheckBox *m_onSave = new QCheckBox(SyncPanel::tr("Send on every save"));
    QCheckBox *m_beforeSubmitting = new QCheckBox(SyncPanel::tr("Send before each job"));
    QLabel *m_status = makeParagraph();
    Bar *m_bar = new Bar;
    QPushButton *m_stop = makeButton(SyncPanel::tr("Stop"), "stopSync", "link");
    QList<QPushButton *> m_whenIdle;
};

SyncPanel::SyncPanel(Cluster &cluster, Projects &projects, Notice &notice)
    : m_cluster(cluster)
    , m_projects(projects)
    , m_notice(notice)
    , m_cards(makeColumn({}, gap), [this] { return new Card(*this); })
{
    QPushButton *add = makeButton(tr("Add a project…"), "addProject");
    m_state = new StateView(makeScrolling(makeColumn({m_cards.layout(), makeRow({add, nullptr}), nullptr}, gap)));
    setLayout(makeColumn({m_state}));
    layout()->setContentsMargins(0, 8, 0, 0);
    connect(add, &QPushButton::clicked, this, [this] { edit(nullptr); });
    connect(m_state, &StateView::actionClicked, add, &QPushButton::click);
    connect(&projects, &Projects::changed, this, &SyncPanel::present);
    present();
}

void SyncPanel::present()
{
    m_cards.show(m_projects.all(), &Card::present);
    if (m_projects.all().isEmpty())
        m_state->showMessage({"refresh", tr("Write your code here, and run it on the cluster"),
                              tr("Pair a folder on this computer with one on the cluster. Then send your changes, and "
                                 "fetch the results."),
                              tr("Add a project…")});
    else
        m_state->showContent();
}

void SyncPanel::edit(ProjectSync *old)
{
    auto *dialog = new ProjectDialog(m_cluster, m_projects, old, this);
    if (!old)
        connect(dialog, &ProjectDialog::saved, this,
                [this](ProjectSync *sync) { launch(syncAfterAsking(*sync, Transfer::Direction::Upload, m_notice)); });
    dialog->open();
}

} // namespace cloister
