#include "widgets/forms/WizardPage.h"

#include "widgets/parts/Dialogs.h"
#include "widgets/parts/ScriptView.h"

#include <QApplication>
#include <QClipboard>
#include <QProgressBar>
#include <QTabBar>
#include <QTabWidget>

namespace cloister {

WizardPage::WizardPage(Cluster &cluster, const QString &title)
    : Page(cluster, title)
    , m_form(new FormGrid)
    , m_script(new ScriptView)
    , m_panes(new QTabWidget)
    , m_notice(new Notice)
    , m_copy(makeButton(tr("Copy"), "copyScript"))
    , m_save(makeButton(tr("Save…"), "saveScript"))
    , m_run(makeButton({}, "run", "primary"))
    , m_buttons(makeRow({m_copy, m_save, nullptr, m_run}))
{
    m_panes->tabBar()->setAccessibleName(tr("Script and results"));
    m_panes->addTab(m_script, tr("Script"));
    QVBoxLayout *fields = makeColumn({m_form, nullptr}, 10);
    fields->setContentsMargins(0, 4, 4, 0);
    m_formCard = makeCard(makeColumn({makeScrolling(fields)}));
    m_outcome = makePanel(makeColumn({m_panes, m_notice, m_buttons}));
    m_halves = makeHalves(m_formCard, m_outcome);
    // The halves are equal for as long as the buttons fit.
    m_outcome->layout()->setSizeConstraint(QLayout::SetMinimumSize);
    setContent(m_halves);
    setFocusProxy(m_form);

    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_scriptText);
        m_notice->inform(tr("Copied to the clipboard."));
    });
    connect(m_save, &QPushButton::clicked, this, [this] { saveAs(this, m_fileName, m_scriptText.toUtf8(), m_notice); });
}

// Tab goes through widgets in the order in which they joined the window, and each wizard adds its fields last.
bool WizardPage::event(QEvent *event)
{
    if (event->type() == QEvent::Polish) {
        m_outcome->setParent(nullptr);
        m_halves->addWidget(m_outcome, 1);
    }
    return Page::event(event);
}

void WizardPage::setScriptKind(const QString &title, const QString &language)
{
    m_panes->setTabText(m_panes->indexOf(m_script), title);
    m_script->setAccessibleName(title);
    m_script->setLanguage(language);
}

void WizardPage::showForm(bool shown)
{
    if (m_formCard->isHidden() != shown)
        return;
    for (QWidget *part : std::initializer_list<QWidget *>{m_formCard, m_copy, m_save, m_panes->cornerWidget()})
        part->setVisible(shown);
    m_panes->setTabVisible(m_panes->indexOf(m_script), shown);
    if (shown)
        m_panes->setCurrentWidget(m_script);
}

void WizardPage::addCornerMenu(const QString &text, const QString &objectName, const std::function<void(QMenu &)> &fill)
{
    QPushButton *button = makeMenuButton(text, objectName, fill);
    setRole(button, "cornerMenu");
    m_panes->setCornerWidget(button);
}

void WizardPage::addLogPane(QWidget *log, QProgressBar *progress)
{
    progress->setTextVisible(false);
    m_panes->setTabVisible(m_panes->addTab(makePanel(makeColumn({log, progress})), tr("Log")), false);
}

void WizardPage::addCheckAndCancel(QPushButton *check, QPushButton *cancel)
{
    m_buttons->insertWidget(m_buttons->indexOf(m_run), check);
    // Away from the button that starts the work, or a double click would cancel it.
    m_buttons->insertWidget(m_buttons->indexOf(check) - 1, cancel);
}

void WizardPage::addAboveButtons(QWidget *summary)
{
    auto *column = static_cast<QBoxLayout *>(m_outcome->layout());
    column->insertWidget(column->indexOf(m_buttons), summary);
}

void WizardPage::showPane(int index)
{
    m_panes->setTabVisible(index, true);
    m_panes->setCurrentIndex(index);
}

void WizardPage::showPlan(const Plan &plan, const QString &fileName)
{
    m_scriptText = plan.script;
    m_fileName = fileName;
    m_script->setScript(plan.script);
    m_form->showProblems(plan.problems);
    m_copy->setEnabled(plan.isRunnableByHand());
    m_save->setEnabled(plan.isRunnableByHand());
    m_run->setEnabled(plan.isRunnable() && cluster().isOnline() && isReady());
}

} // namespace cloister
