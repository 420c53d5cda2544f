#include "widgets/overview/OverviewRows.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/jobs/JobColumns.h"

#include <QGuiApplication>

namespace cloister {

FreeTile::FreeTile()
    : m_model(new ElidedLabel("strong"))
    , m_free(makeLabel({}, "figure"))
    , m_total(new GlossaryLabel("muted"))
    , m_note(makeParagraph({}, "muted"))
    , m_bar(new Bar(Bar::Shows::Free))
{
    setRole(this, "card");
    QVBoxLayout *words = makeColumn({m_model, m_total}, 0);
    QHBoxLayout *top = makeRow({m_free, stretched(words)}, gap);
    setLayout(makeColumn({top, m_bar, m_note, nullptr}, 6));
    layout()->setContentsMargins(16, 10, 16, gap);
}

void FreeTile::present(const Accelerator &sum, bool hasScheduler, bool isFromSnapshot)
{
    m_model->setText((isFromSnapshot ? tr("%1 free then") : tr("%1 free now")).arg(sum.label()));
    m_free->setText(numberText(sum.free));
    if (sum.kind == Accelerator::Kind::Slice)
        m_total->present(tr("of %n slice(s)", nullptr, sum.total), termFor("MIG"));
    else
        m_total->present(tr("of %1").arg(sum.total));
    m_bar->setFraction(sum.free && sum.total > 0 ? std::optional(double(*sum.free) / sum.total) : std::nullopt);
    const QStringList notes = freeNotes(sum);
    m_note->setText(notes.size() > 1 ? tr("%1 (and %n more note(s))", nullptr, int(notes.size() - 1)).arg(notes.first())
                                     : notes.value(0));
    m_note->setHidden(notes.isEmpty());
    if (!hasScheduler) {
        setToolTip(tr("Free means that no program is using it now. Nothing reserves it for you."));
        return;
    }
    const QString meaning =
        sum.free ? tr("Free means that you could get it now. Jobs hold %1.").arg(numberText(sum.allocated))
                 : tr("The scheduler does not say how many of these are allocated.");
    setToolTip(plainToolTip((QStringList{meaning} + notes).join(u'\n')));
}

JobRow::JobRow()
    : m_icon(new IconView(18))
    , m_name(new ElidedLabel("strong"))
    , m_detail(new ElidedLabel("muted"))
    , m_sparkline(new Sparkline)
    , m_utilisation(makeLabel())
{
    m_utilisation->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    followZoom(this, [this] {
        m_utilisation->setMinimumWidth(
            QFontMetrics(QGuiApplication::font()).horizontalAdvance(tr("%1 % busy").arg(100)));
    });
    QPushButton *open = makeButton(tr("Open"), "openJob", "link");
    connect(open, &QPushButton::clicked, this, [this] { emit opened(m_job); });
    QVBoxLayout *words = makeColumn({m_name, m_detail}, 0);
    setLayout(makeRow({m_icon, stretched(words), m_sparkline, m_utilisation, open}, 10));
}

void JobRow::present(const Job &job, const GpuWatch::Subject *gpus)
{
    m_job = job;
    m_icon->setIcon(stateIcon(job));
    m_name->setText(jobTitle(job));
    QStringList facts{job.hasAccelerators() ? job.gpuText() : tr("no GPUs"), progressText(job)};
    if (job.isFoldedArray())
        facts.first() = tr("%n task(s)", nullptr, int(job.taskCount));
    if (!job.isRunning() && job.taskStates.size() < 2 && !facts.last().startsWith(stateText(job), Qt::CaseInsensitive))
        facts.last() =
            facts.last().isEmpty() ? stateText(job).toLower() : stateText(job).toLower() + ": "_L1 + facts.last();
    m_detail->setText(facts.join(u" · "_s));

    const QList<double> recent = gpus && gpus->isWatched ? gpus->history.recentUtilisation() : QList<double>();
    m_sparkline->setValues(recent);
    m_sparkline->setVisible(gpus != nullptr);
    m_utilisation->setVisible(gpus != nullptr);
    m_utilisation->setText(recent.isEmpty() ? QString(unknownMark) : tr("%1 % busy").arg(qRound(recent.last())));
    m_utilisation->setToolTip(recent.isEmpty() ? tr("No readings. Open the job to see why.") : QString());
    setRole(m_utilisation, !recent.isEmpty() && recent.last() < 1 ? "warning" : "");
}

AlertRow::AlertRow()
    : m_icon(new IconView(18))
    , m_text(new ElidedLabel)
{
    QPushButton *open = makeButton(tr("Open"), "openAlert", "link");
    QPushButton *dismiss = makeIconButton("close", tr("Dismiss"), "dismissAlert", "link");
    connect(open, &QPushButton::clicked, this, [this] { emit opened(m_alert.jobId); });
    connect(dismiss, &QPushButton::clicked, this, [this] { emit dismissed(m_alert); });
    QHBoxLayout *row = makeRow({m_icon, stretched(m_text), open, dismiss}, 10);
    row->setContentsMargins(gap, 3, 6, 3);
    setLayout(row);
}

void AlertRow::present(const Alert &alert)
{
    m_alert = alert;
    if (alert.kind == Alert::Kind::Failed) {
        setRole(this, "failure");
        m_icon->setIcon(themedIcon("failed", &Colours::danger));
    } else {
        setRole(this, alert.isWarning() ? "alert" : "notice");
        m_icon->setIcon(alert.isWarning() ? themedIcon("warning", &Colours::warning)
                                          : themedIcon("info", &Colours::accent));
    }
    m_text->setText(u"%1  %2. %3"_s.arg(formatMoment(alert.time), alert.title, alert.text));
}

StorageRow::StorageRow()
    : m_label(new ElidedLabel)
    , m_icon(new IconView(15, themedIcon("warning", &Colours::warning)))
    , m_figure(makeLabel())
    , m_bar(new Bar)
{
    setLayout(makeColumn({makeRow({m_label, nullptr, m_icon, m_figure}, 5), m_bar}, 3));
}

void StorageRow::present(const StorageArea &area)
{
    const Quota quota = area.quotas.value(0);
    const QString warning = area.failure ? area.failure->message : warningText(quota);
    const bool filesAreTighter =
        quota.files.fraction() > quota.space.fraction() && quota.files.fraction() >= nearlyFull;
    QString figure = filesAreTighter ? tr("%1 files").arg(filesText(quota.files)) : spaceText(quota.space);
    if (area.quotas.isEmpty())
        figure = area.failure ? tr("not measured") : tr("measuring…");
    else if (quota.scope == Quota::Scope::Disk)
        figure = tr("whole disk: %1").arg(figure);
    else if (!quota.hasLimit())
        figure = tr("%1, no quota").arg(figure);

    m_label->setText(area.label);
    m_figure->setText(figure);
    setRole(m_figure, warning.isEmpty() ? "muted" : "warning");
    m_icon->setHidden(warning.isEmpty());
    m_bar->setFraction(filesAreTighter ? quota.files.fraction() : quota.space.fraction(), !warning.isEmpty());
    setToolTip(plainToolTip(
        QStringList{area.path, area.quotas.isEmpty() ? QString() : quota.scopeText(), warning}.join(u'\n').trimmed()));
}

} // namespace cloister
