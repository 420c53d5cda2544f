#pragma once

#include "cluster/workshop/PackPlan.h"

#include <QDialog>

class QPushButton;
class QVBoxLayout;

namespace cloister {

class Notice;
class PackFields;
class ScriptView;

// Makes a workshop pack from the trainer's own login: a form beside the file that it comes to.
class PackMaker : public QDialog
{
    Q_OBJECT

public:
    PackMaker(Cluster &cluster, const Sites &sites, QWidget *parent);

private:
    Task<> gather();
    void showForm(const PackSource &source);
    void followEdit(const QString &field);
    Task<> checkEnvironment(std::chrono::milliseconds pause = {});
    QList<FieldProblem> environmentProblems() const;
    void replan();

    Cluster &m_cluster;
    const Sites &m_sites;
    PackSource m_source;
    PackPlan m_plan;
    bool m_hasEdits = false;
    std::optional<Result<QStringList>> m_readers; // Of the environment. Nothing while that is being looked at
    std::unique_ptr<QObject> m_looking;

    QVBoxLayout *m_formColumn;
    PackFields *m_fields = nullptr;
    ScriptView *m_file;
    ScriptView *m_powers;
    Notice *m_notes;
    Notice *m_outcome;
    QPushButton *m_save;
};

} // namespace cloister
