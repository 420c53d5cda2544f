#include "widgets/storage/AreaCard.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "widgets/parts/GlossaryLabel.h"
#include "widgets/theme/Theme.h"

namespace cloister {

namespace {

// Space or files against their limits.
class UsageView : public QWidget
{
public:
    UsageView()
    {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_limits->setMinimumWidth(1); // The figure comes first in a narrow window
        setLayout(makeColumn({makeRow({m_figure, nullptr, m_limits}), m_bar}, 3));
    }

    void present(const QString &figure, const Usage &usage, Quota::Scope scope, QString (*format)(qint64))
    {
        // The size of a disk is nobody's limit.
        const bool isQuota = scope != Quota::Scope::Disk;
        QString limits;
        if (usage.soft)
            limits = usage.hard ? AreaCard::tr("soft limit (hard: %1)").arg(format(*usage.hard))
                                : AreaCard::tr("soft limit");
        else if (usage.hard)
            limits = isQuota ? AreaCard::tr("hard limit") : QString();
        else
            limits = usage.used ? AreaCard::tr("no limit") : AreaCard::tr("not reported");
        m_figure->setText(figure);
        const std::optional<Term> term = termFor(usage.soft ? u"Soft limit"_s : u"Hard limit"_s);
        m_limits->present(limits, usage.soft || (usage.hard && isQuota) ? term : std::nullopt);
        m_bar->setFraction(usage.fraction(), usage.fraction() >= nearlyFull);
    }

private:
    QLabel *m_figure = makeLabel();
    GlossaryLabel *m_limits = new GlossaryLabel("muted");
    Bar *m_bar = new Bar;
};

} // namespace

class AreaCard::QuotaRow : public QWidget
{
public:
    QuotaRow()
    {
        m_scope->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setLayout(makeRow({stretched(m_scope, 3), stretched(m_space, 4), stretched(m_files, 4)}, 2 * gap));
    }

    void present(const Quota &quota)
    {
        m_scope->setText(quota.scopeText());
        m_space->present(spaceText(quota.space), quota.space, quota.scope, formatSize);
        m_files->present(quota.files.used ? AreaCard::tr("%1 files").arg(filesText(quota.files))
                                          : AreaCard::tr("Files"),
                         quota.files, quota.scope, formatCount);
    }

private:
    ElidedLabel *m_scope = new ElidedLabel("muted");
    UsageView *m_space = new UsageView;
    UsageView *m_files = new UsageView;
};

AreaCard::AreaCard()
    : m_label(new ElidedLabel("heading"))
    , m_left(makeLabel({}, "strong"))
    , m_path(new ElidedLabel("muted"))
    , m_note(new ElidedLabel("muted"))
    , m_trendLine(new Sparkline)
    , m_trend(new ElidedLabel("muted"))
    , m_search(makeButton(tr("What is using it?"), "whatUsesIt", "link"))
    , m_report(makeButton(tr("The site's quota report"), "siteReport", "link"))
    , m_reportText(new ScriptView("None", "siteReportText", m_report->text()))
    , m_notice(new Notice)
    , m_quotas(makeColumn({}, 10))
{
    setRole(this, "card");
    QPushButton *files = makeButton(tr("Files"), "areaFiles", "link");
    connect(m_search, &QPushButton::clicked, this, [this] { emit searchRequested(m_path->text()); });
    connect(files, &QPushButton::clicked, this, [this] { emit filesRequested(m_path->text()); });
    m_report->setCheckable(true);
    m_reportText->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_reportText->hide();
    followZoom(this, [this] { m_reportText->setFixedHeight(Theme::scaled(260)); });
    connect(m_report, &QPushButton::toggled, m_reportText, &QWidget::setVisible);
    setLayout(makeColumn({makeRow({m_label, m_left, m_path, nullptr, m_note}, gap), m_notice, m_quotas.layout(),
                          makeRow({m_trendLine, m_trend, nullptr, m_report, m_search, files}), m_reportText}));
    layout()->setContentsMargins(16, gap, 16, gap);
}

void AreaCard::present(const StorageArea &area, const StorageTrend &trend)
{
    m_trendLine->setValues(trend.line);
    m_trendLine->setHidden(trend.line.isEmpty());
    m_trend->setText(trend.text);
    // Walking a whole shared file system is no favour to anyone.
    m_search->setVisible(area.path.count(u'/') > 1);
    m_report->setHidden(area.siteReport.isEmpty());
    if (area.siteReport.isEmpty())
        m_report->setChecked(false);
    m_reportText->setScript(area.siteReport);

    QStringList notes{area.backup, area.purge, area.note, area.fileSystem};
    if (area.quotas.isEmpty() && !area.failure)
        notes << tr("measuring…");
    if (area.failure && area.updated.isValid())
        notes << tr("measured at %1").arg(formatMoment(area.updated));
    notes.removeAll(QString());
    m_label->setText(area.label);
    const std::optional<Bytes> left = freeSpaceIn(area);
    m_left->setText(left ? tr("%1 free").arg(formatSize(*left)) : QString());
    m_left->setVisible(left.has_value());
    m_path->setText(area.path);
    m_note->setText(notes.join(u" · "_s));
    m_quotas.show(area.quotas, &QuotaRow::present);

    QStringList warnings{area.failure.value_or(Failure()).text()};
    for (const Quota &quota : area.quotas) {
        if (const QString warning = warningText(quota); !warning.isEmpty())
            warnings << (&quota == &area.quotas.first() ? warning + u'.'
                                                        : u"%1: %2."_s.arg(quota.scopeText(), warning));
    }
    m_notice->warn(warnings.join(u'\n').trimmed());
}

} // namespace cloister
