#include "widgets/usage/WaitsDialog.h"

#include "base/Text.h"
#include "widgets/parts/Dialogs.h"

namespace cloister {

WaitsDialog::WaitsDialog(UsageKeeper &usage, QString partition, const JobTotal &job, QWidget *parent)
    : QDialog(parent)
    , m_usage(usage)
    , m_partition(std::move(partition))
    , m_job(job)
    , m_summary(makeParagraph())
    , m_hoursTitle(makeLabel({}, "strong"))
    , m_daysTitle(makeLabel({}, "strong"))
    , m_hours(new BarChart(tr("Typical wait by hour")))
    , m_days(new BarChart(tr("Typical wait by day")))
    , m_age(makeLabel({}, "muted"))
    , m_ask(makeButton(tr("Update"), "updateWaits"))
    , m_state(new StateView(makePanel(makeColumn({m_summary, stretched(makeCard(makeColumn({m_hoursTitle, m_hours}))),
                                                  stretched(makeCard(makeColumn({m_daysTitle, m_days})))},
                                                 gap))))
{
    setUpDialog(*this, tr("Typical waits in %1").arg(m_partition),
                makeColumn({stretched(m_state),
                            makeRow({m_age, nullptr, m_ask, makeCloseButton(*this, tr("Close"), "closeWaits")})},
                           gap));
    resizeDialog(*this, {760, 520});
    connect(m_ask, &QPushButton::clicked, this, [this] { launch(ask()); });
    if (const auto kept = usage.waits(m_partition, job))
        present(*kept);
    else
        launch(ask());
}

Task<> WaitsDialog::ask()
{
    m_ask->setEnabled(false);
    m_state->showMessage({"wait", tr("Asking Slurm's accounting…"), tr("On a large cluster this can take a minute.")});
    const auto waits = co_await m_usage.askForWaits(m_partition, m_job, this);
    m_ask->setEnabled(true);
    if (waits)
        present(*waits);
    else
        m_state->showFailure(waits.error());
}

void WaitsDialog::present(const TypicalWaits &waits)
{
    m_age->setText(tr("Figures from %1").arg(formatMoment(waits.time)));
    const QString whose =
        waits.hidesOthers ? tr("This cluster hides other people's jobs, so only yours are counted.") : QString();
    if (!waits.overall) {
        m_state->showMessage(
            {"jobs",
             tr("No job like this one started in %1 in the last %n day(s)", nullptr, TypicalWaits::days)
                 .arg(m_partition),
             whose});
        return;
    }
    m_summary->setText(
        tr("In the last %1 days, %n job(s) with about this many GPUs and this time limit started in %2. "
           "Half of them waited no longer than %3. %4",
           nullptr, waits.jobs)
            .arg(QString::number(TypicalWaits::days), m_partition, formatDuration(*waits.overall), whose));

    const bool isInHours = std::ranges::max(waits.byHour + waits.byDay + QList{waits.overall}) > Seconds(3h);
    const auto itemFor = [isInHours](const QString &label, const QString &name, const std::optional<Seconds> &wait) {
        return BarChart::Item{label,
                              wait ? std::optional(double(wait->count()) / (isInHours ? 3600 : 60)) : std::nullopt,
                              u"%1: %2"_s.arg(name, wait ? formatDuration(*wait) : tr("no jobs"))};
    };
    QList<BarChart::Item> hours;
    for (const auto &wait : waits.byHour)
        hours << itemFor(QString::number(hours.size()), u"%1:00"_s.arg(hours.size()), wait);
    QList<BarChart::Item> days;
    for (const auto &wait : waits.byDay)
        days << itemFor(QLocale().dayName(int(days.size()) + 1, QLocale::ShortFormat),
                        QLocale().dayName(int(days.size()) + 1), wait);
    const QString unit = isInHours ? tr("hours") : tr("minutes");
    m_hoursTitle->setText(tr("Typical wait in %1, by the hour when a job was submitted").arg(unit));
    m_daysTitle->setText(tr("Typical wait in %1, by day").arg(unit));
    m_hours->setItems(hours);
    m_days->setItems(days);
    m_state->showContent();
}

} // namespace cloister
