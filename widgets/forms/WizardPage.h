#pragma once

#include "widgets/forms/FormGrid.h"
#include "widgets/parts/Page.h"

class QProgressBar;
class QTabWidget;

namespace cloister {

class ScriptView;

// A form beside the exact script that it comes to, which can be copied, saved or run.
class WizardPage : public Page
{
    Q_OBJECT

public:
    WizardPage(Cluster &cluster, const QString &title);

protected:
    bool event(QEvent *event) override;

    FormGrid &form() const { return *m_form; }
    Notice &notice() const { return *m_notice; }
    QPushButton &runButton() const { return *m_run; }
    QTabWidget &panes() const { return *m_panes; }
    QHBoxLayout &buttons() const { return *m_buttons; }
    // For a wizard whose form comes to something other than a shell script.
    void setScriptKind(const QString &title, const QString &language);
    // Without the form, its script and their buttons, only the other panes remain.
    void showForm(bool shown);
    void addCornerMenu(const QString &text, const QString &objectName, const std::function<void(QMenu &)> &fill);
    // For a wizard whose script takes a while. The pane starts hidden.
    void addLogPane(QWidget *log, QProgressBar *progress);
    void addCheckAndCancel(QPushButton *check, QPushButton *cancel);

    void addAboveButtons(QWidget *summary);
    void showPane(int index);
    // `fileName` is what Save suggests.
    void showPlan(const Plan &plan, const QString &fileName);

private:
    FormGrid *m_form;
    QWidget *m_formCard = nullptr;
    QWidget *m_outcome = nullptr; // All that is beside the form
    QHBoxLayout *m_halves = nullptr;
    ScriptView *m_script;
    QTabWidget *m_panes;
    Notice *m_notice;
    QPushButton *m_copy;
    QPushButton *m_save;
    QPushButton *m_run;
    QHBoxLayout *m_buttons;

    QString m_scriptText;
    QString m_fileName;
};

} // namespace cloister
