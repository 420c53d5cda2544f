#pragma once

#include "widgets/pages/Page.h"

namespace cloister {

class LearnPage : public Page
{
    Q_OBJECT

public:
    explicit LearnPage(Cluster &cluster);

protected:
    void present() override {} // Its text does not depend on the cluster
};

} // namespace cloister
