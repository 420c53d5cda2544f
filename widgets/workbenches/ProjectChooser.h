#pragma once

#include "cluster/kubernetes/Session.h"

#include <QComboBox>

namespace cloister {

// The project whose pods and storage are shown. One can be typed, since not everyone may list them.
class ProjectChooser : public QComboBox
{
    Q_OBJECT

public:
    explicit ProjectChooser(kube::Session &session);

private:
    void present();
    void choose();

    kube::Session &m_session;
};

} // namespace cloister
