#pragma once

#include "cluster/workshop/Attendance.h"

#include <QListWidget>

namespace cloister {

// Shape as well as colour tells the states apart.
QIcon learnerIcon(Attendee::State state, bool needsHelp);

// One tile a person, so that a class of thirty fits on one screen. The selection follows the person.
class LearnerTiles : public QListWidget
{
    Q_OBJECT

public:
    LearnerTiles();

    void setLearners(const QList<Attendee> &learners);
    std::optional<Attendee> selected() const;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    class Painter;

    void fitTiles();

    QList<Attendee> m_learners;
};

} // namespace cloister
