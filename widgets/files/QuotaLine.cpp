#include "widgets/files/QuotaLine.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"

namespace cloister {

QuotaLine::QuotaLine()
    : m_bar(new Bar)
    , m_figures(new ElidedLabel)
    , m_warning(new ElidedLabel("warning"))
    , m_backup(new ElidedLabel("muted"))
{
    setObjectName("quotaLine");
    setWidthInCharacters(m_bar, 10);
    setLayout(makeRow({m_bar, m_figures, m_warning, m_backup, nullptr}));
}

void QuotaLine::present(const std::optional<StorageArea> &area)
{
    const StorageArea shown = area.value_or(StorageArea());
    const Quota quota = shown.quotas.value(0);
    QStringList figures;
    if (quota.space.used)
        figures << spaceText(quota.space);
    if (quota.files.used && quota.files.limit())
        figures << tr("%1 files").arg(filesText(quota.files));
    m_figures->setText(figures.isEmpty() ? shown.label : tr("%1: %2").arg(shown.label, figures.join(u", "_s)));
    m_bar->setVisible(quota.hasLimit());
    m_bar->setFraction(quota.fullness(), quota.fullness() >= nearlyFull);
    const QString warning = shown.quotas.isEmpty() ? QString() : warningText(quota);
    m_warning->setText(distinct({warning, shown.purge}).join(u" · "_s));
    m_warning->setHidden(warning.isEmpty() && shown.purge.isEmpty());
    m_backup->setText(shown.backup);
}

} // namespace cloister
