#pragma once

#include "cluster/workshop/Preflight.h"
#include "widgets/login/PromptQueue.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"

namespace cloister {

// Runs a pre-flight check, shows its steps as they come in, and hands the result over for the trainer.
class PreflightView : public QWidget
{
    Q_OBJECT

public:
    PreflightView();

    // `cluster` must outlive the check, or stop() must come first.
    void check(Cluster &cluster);
    void stop();
    bool isFinished() const { return m_preflight && m_preflight->isFinished(); }

signals:
    void checkRequested();
    void finished();

private:
    class StepRow;

    QLayout *makeActions();
    void present();
    void presentVerdict(const PreflightReport &report);
    void sendByMail() const;

    PromptQueue m_prompts{this};
    Site m_site;
    std::unique_ptr<Preflight> m_preflight;
    IconView *m_icon;
    QLabel *m_verdict;
    QLabel *m_next;
    RowList<StepRow> m_rows;
    Notice *m_notice;
    QPushButton *m_again;
    QPushButton *m_terminal;
    QPushButton *m_copy;
    QPushButton *m_save;
    QPushButton *m_mail;
};

} // namespace cloister
