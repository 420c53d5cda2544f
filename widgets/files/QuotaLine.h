#pragma once

#include "model/Quota.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Gauges.h"

namespace cloister {

// The quota and the rules of the storage area that a folder is in, on one line.
class QuotaLine : public QWidget
{
    Q_OBJECT

public:
    QuotaLine();

    void present(const std::optional<StorageArea> &area);

private:
    Bar *m_bar;
    ElidedLabel *m_figures;
    ElidedLabel *m_warning;
    ElidedLabel *m_backup;
};

} // namespace cloister
