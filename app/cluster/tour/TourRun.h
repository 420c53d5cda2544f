#pragma once

#include "cluster/tour/TourWatch.h"
#include "model/CodeBlocks.h"

namespace cloister {

// One sitting of a walkthrough: which step the learner is at, which is saved as they go.
class TourRun : public QObject
{
    Q_OBJECT

public:
    enum class From { Beginning, WhereItWasLeft };

    TourRun(const SiteWatchers &site, const Tour &tour, From from);

    const Tour &tour() const { return m_tour; }
    int index() const { return m_index; }
    int stepCount() const { return int(m_steps.size()); }
    bool isFinished() const { return m_index == stepCount(); }
    // Whether the learner has been beyond this step, and has come back to it.
    bool hasPassed() const { return m_index < m_furthest; }
    // With the placeholders filled in, but for those of its Markdown. Once it is finished, one that holds the ending.
    TourStep step() const;
    // Of its text, with the placeholders filled in.
    QList<CodeBlock> codeBlocks() const;
    const TourWatch &watch() const { return m_watch; }
    TourWatch &watch() { return m_watch; }
    // Why a demo could not be switched to the lesson's scenario.
    std::optional<Failure> failure() const { return m_failure; }

    // The commands of steps in the job wizard name its account and partition.
    void followForm(const JobForm &form) { m_form = form; }
    void next();
    void back();
    // Takes the walkthrough's scenario off a demo.
    void tidyUp() const;

private:
    TourRun(const SiteWatchers &site, const Tour &tour, const std::optional<TourProgress> &earlier);

    void setScene();
    void goTo(int index);
    void save();

    Cluster &m_cluster;
    Tour m_tour;
    QList<TourStep> m_steps;
    TourWatch m_watch;
    std::optional<JobForm> m_form;
    int m_index = 0;
    int m_furthest = 0;
    std::optional<TourProgress> m_saved;
    std::optional<Failure> m_failure;
};

} // namespace cloister
