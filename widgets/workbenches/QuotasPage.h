#pragma once

#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"

namespace cloister {

class StateView;

// A Kubernetes site's storage: its project's quotas and volume claims.
class QuotasPage : public Page
{
    Q_OBJECT

public:
    explicit QuotasPage(Cluster &cluster);

protected:
    void present() override;

private:
    class LimitRow;

    QString usersOf(const kube::Claim &claim) const;

    RowList<LimitRow> m_limits;
    KeyedModel<kube::Claim> *m_claims;
    StateView *m_limitsState;
    StateView *m_claimsState;
};

} // namespace cloister
