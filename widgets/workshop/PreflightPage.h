#pragma once

#include "widgets/parts/Page.h"

namespace cloister {

class PreflightView;

// The pre-flight check on a dashboard's own login. It runs when it is first shown, and after that on request.
class PreflightPage : public Page
{
    Q_OBJECT

public:
    explicit PreflightPage(Cluster &cluster);

    bool isReady() const override;

protected:
    void present() override;

private:
    PreflightView *m_view;
    bool m_hasStarted = false;
};

} // namespace cloister
