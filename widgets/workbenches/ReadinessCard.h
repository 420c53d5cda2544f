#pragma once

#include "cluster/workbenches/Readiness.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/TermLabel.h"

namespace cloister {

// One vendor's steps, with the fix for the first that is missing.
class ReadinessCard : public QFrame
{
    Q_OBJECT

public:
    ReadinessCard();

    // With `canMakeProfile`, a missing profile comes with a button.
    void present(const kube::Readiness &readiness, bool canMakeProfile);

signals:
    void profileWanted(const QString &resource);

private:
    struct Line
    {
        IconView *icon = nullptr;
        TermLabel *title = nullptr;
        QLabel *finding = nullptr;
    };

    QLabel *m_name;
    QLabel *m_verdict;
    QList<Line> m_lines;
    QPushButton *m_makeProfile;
    QString m_resource;
};

} // namespace cloister
