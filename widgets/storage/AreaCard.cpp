#include "widgets/storage/AreaCard.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"

#include <QSizePolicy>

namespace cloister {

UsageView::UsageView()
    : m_figure(makeLabel())
    , m_limits(new TermLabel("muted"))
    , m_bar(new Bar)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_limits->setMinimumWidth(1); // The figure comes first in a narrow window
    setLayout(makeColumn({makeRow({m_figure, nullptr, m_limits}), m_bar}, 3));
}

void UsageView::present(const QString &figure, const Usage &usage, Quota::Scope scope, QString (*format)(qint64))
{
    // The size of a disk is nobody's limit.
    const bool isQuota = scope != Quota::Scope::Disk;
    QString limits;
    if (usage.soft)
        limits = usage.hard ? tr("soft; hard limit %1").arg(format(*usage.hard)) : tr("soft limit");
    else if (usage.hard)
        limits = isQuota ? tr("hard limit") : QString();
    else
        limits = usage.used ? tr("no limit") : tr("not reported");
    m_figure->setText(figure);
    const std::optional<Term> term = termFor(usage.soft ? u"Soft limit"_s : u"Hard limit"_s);
    m_limits->present(limits, usage.soft || (usage.hard && isQuota) ? term : std::nullopt);
    m_bar->setFraction(usage.fraction(), usage.fraction() >= nearlyFull);
}

QuotaRow::QuotaRow()
    : m_scope(new ElidedLabel("muted"))
    , m_space(new UsageView)
    , m_files(new UsageView)
{
    m_scope->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout *row = makeRow({}, 2 * gap);
    row->addWidget(m_scope, 3);
    row->addWidget(m_space, 4);
    row->addWidget(m_files, 4);
    setLayout(row);
}

void QuotaRow::present(const Quota &quota)
{
    m_scope->setText(quota.scopeText());
    m_space->present(spaceText(quota.space), quota.space, quota.scope, formatSize);
    m_files->present(quota.files.used ? tr("%1 files").arg(filesText(quota.files)) : tr("Files"), quota.files,
                     quota.scope, formatCount);
}

AreaCard::AreaCard()
    : m_label(new ElidedLabel("heading"))
    , m_path(new ElidedLabel("muted"))
    , m_note(new ElidedLabel("muted"))
    , m_trendLine(new Sparkline)
    , m_trend(new ElidedLabel("muted"))
    , m_search(makeButton(tr("What is using it?"), "whatUsesIt", "link"))
    , m_notice(new Notice)
    , m_quotas(makeColumn({}, 10))
{
    setRole(this, "card");
    QPushButton *files = makeButton(tr("Files"), "areaFiles", "link");
    connect(m_search, &QPushButton::clicked, this, [this] { emit searchRequested(m_path->text()); });
    connect(files, &QPushButton::clicked, this, [this] { emit filesRequested(m_path->text()); });
    setLayout(makeColumn({makeRow({m_label, m_path, nullptr, m_note}, gap), m_quotas.layout(), m_notice,
                          makeRow({m_trendLine, m_trend, nullptr, m_search, files})}));
    layout()->setContentsMargins(16, gap, 16, gap);
}

void AreaCard::present(const StorageArea &area, const StorageTrend &trend)
{
    m_trendLine->setValues(trend.line);
    m_trendLine->setHidden(trend.line.isEmpty());
    m_trend->setText(trend.text);
    // Walking a whole shared file system is no favour to anyone.
    m_search->setVisible(area.path.count(u'/') > 1);

    QStringList notes{area.backup, area.purge, area.note, area.fileSystem};
    if (area.quotas.isEmpty() && !area.failure)
        notes << tr("measuring…");
    if (area.failure && area.updated.isValid())
        notes << tr("measured at %1").arg(formatMoment(area.updated));
    notes.removeAll(QString());
    m_label->setText(area.label);
    m_path->setText(area.path);
    m_note->setText(notes.join(u" · "_s));
    m_quotas.show(area.quotas, &QuotaRow::present);

    QStringList warnings{area.failure.value_or(Failure()).text()};
    for (const Quota &quota : area.quotas) {
        if (const QString warning = warningText(quota); !warning.isEmpty())
            warnings << u"%1: %2%3."_s.arg(quota.scopeText(), warning.first(1).toLower(), warning.sliced(1));
    }
    m_notice->warn(warnings.join(u'\n').trimmed());
}

} // namespace cloister
