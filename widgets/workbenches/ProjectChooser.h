#pragma once

#include "cluster/workbenches/Workbenches.h"

#include <QComboBox>

namespace cloister {

// The project whose pods and storage are shown. One can be typed, since not everyone may list them.
class ProjectChooser : public QComboBox
{
    Q_OBJECT

public:
    explicit ProjectChooser(Workbenches &workbenches);

private:
    void present();
    void choose();

    Workbenches &m_workbenches;
};

} // namespace cloister
