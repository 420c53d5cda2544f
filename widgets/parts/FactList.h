#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;

namespace cloister {

class GlossaryLabel;

// Names and values, one to a line. Those with no value are left out.
class FactList : public QWidget
{
public:
    using Facts = QList<std::pair<QString, QString>>;

    FactList();

    void setFacts(Facts facts);

private:
    QGridLayout *m_grid; // QFormLayout would keep heights that it had worked out for another width
    QList<std::pair<GlossaryLabel *, QLabel *>> m_rows;
};

} // namespace cloister
