#include "widgets/jobs/TaskTable.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/jobs/LogReading.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/jobs/JobColumns.h"

#include <QLineEdit>

namespace cloister {

TaskTable::TaskTable(JobController &controller, Notice &notice)
    : m_controller(controller)
    , m_open(makeButton(tr("Show its output"), "openTask"))
    , m_again(makeButton({}, "runFailedAgain"))
    , m_column(makeColumn({makeRow({nullptr, m_open, m_again})}))
{
    setLayout(m_column);
    connect(m_open, &QPushButton::clicked, this, [this] { emit taskOpened(m_table->selectedKeys().value(0)); });
    connect(m_again, &QPushButton::clicked, this,
            [this, &notice] { m_controller.runTasksAgain(foldArrays(m_tasks).value(0), failedTasks(), notice); });
    m_poll.callOnTimeout(this, [this] { launch(readLines()); });
    m_redraw.setSingleShot(true);
    m_redraw.callOnTimeout(this, &TaskTable::presentRows);
}

void TaskTable::present(const QList<Job> &tasks, const std::optional<QString> &logPattern)
{
    if (std::exchange(m_arrayId, tasks.value(0).arrayId()) != tasks.value(0).arrayId())
        startAfresh(tasks.value(0));
    m_tasks = tasks;
    m_logPattern = logPattern;
    presentRows();
    recallGpuUse();
    if (std::ranges::any_of(
            tasks, [this](const Job &task) { return !task.nodes.isEmpty() && m_readAt.value(task.id) != task.phase; }))
        launch(readLines());
}

void TaskTable::showEvent(QShowEvent * /*event*/)
{
    m_poll.start(std::max<Seconds>(15s, m_controller.cluster().policy().pollInterval));
    launch(readLines());
}

void TaskTable::hideEvent(QHideEvent * /*event*/)
{
    m_poll.stop();
}

// Each sweep has its own columns, so it gets a new table.
void TaskTable::startAfresh(const Job &array)
{
    m_questions = std::make_unique<QObject>();
    m_isReading = false;
    m_lastLines.clear();
    m_readAt.clear();
    m_gpuUse.clear();
    m_sweep = sweepOf(m_controller.cluster(), array);

    delete m_tablePanel;
    m_model = new KeyedModel<Row>([](const Row &row) { return row.task.id; }, columns(m_sweep), nullptr);
    m_table = new Table(m_model, tr("Tasks"));
    m_model->setParent(m_table);
    m_table->keepNoLayout();
    m_table->offerInMenu({m_open});
    m_tablePanel =
        makePanel(makeColumn({makeRow({nullptr, m_table->makeFilterBox(tr("Filter by any column"))}), m_table}));
    m_column->insertWidget(0, m_tablePanel, 1);
    m_open->setEnabled(false);
    connect(m_table, &Table::keyActivated, this, &TaskTable::taskOpened);
    connect(m_table, &Table::selectedKeysChanged, this, [this] {
        m_open->setEnabled(!m_table->selectedKeys().isEmpty());
        if (m_open->isEnabled())
            emit taskSelected(m_table->selectedKeys().constFirst());
    });
    connect(&m_controller.gpus(), &GpuWatch::sampled, m_table->viewport(), qOverload<>(&QWidget::update));
}

QList<KeyedModel<TaskTable::Row>::Column> TaskTable::columns(const Sweep &sweep) const
{
    using Column = KeyedModel<Row>::Column;
    QList<Column> all{{tr("Task"), [](const Row &row) { return row.task.taskText(); },
                       [](const Row &row) { return JobId::parse(row.task.id).value_or(JobId()).firstTask; }}};
    for (const Sweep::Parameter &parameter : sweep.parameters())
        all << Column{parameter.name, [index = all.size() - 1](const Row &row) { return row.values.value(index); }};
    return all
           + QList<Column>{
               {tr("State"),
                [](const Row &row) { return stateText(row.task); },
                {},
                [](const Row &row) { return stateIcon(row.task); }},
               {.title = tr("Time"),
                .text =
                    [](const Row &row) {
                        return row.task.isWaiting() ? QString() : durationText(row.task.elapsedInAll());
                    },
                .number = [](const Row &row) { return row.task.elapsedInAll().value_or(0s).count(); },
                .gauge = [](const Row &row) { return timeGauge(row.task); }},
               {.title = tr("GPU use"),
                .text =
                    [](const Row &row) {
                        return row.meanUtilisation ? percentText(*row.meanUtilisation / 100) : QString();
                    },
                .gauge = [&gpus = m_controller.gpus()](const Row &row) { return gpuGauge(row.task, gpus); }},
               {tr("Last line of its log"), &Row::lastLine}};
}

void TaskTable::presentRows()
{
    m_model->setRows(transformed(m_tasks, [this](const Job &task) {
        return Row{task, m_sweep.valuesOf(parseInt(task.taskText()).value_or(-1)), m_lastLines.value(task.id),
                   m_gpuUse.value(task.id)};
    }));
    const int failed = int(failedTasks().size());
    m_again->setText(tr("Run the %n failed task(s) again…", nullptr, failed));
    m_again->setVisible(failed > 0 && m_tasks.first().user == m_controller.cluster().identity().user);
}

// From the readings that were kept on this computer.
void TaskTable::recallGpuUse()
{
    for (const Job &task : std::as_const(m_tasks)) {
        if (!task.hasEnded() || !task.hasAccelerators() || m_gpuUse.contains(task.id))
            continue;
        m_gpuUse.insert(task.id, std::nullopt);
        m_controller.gpus().recall(task, m_questions.get(), [this, id = task.id](const GpuHistory &history) {
            m_gpuUse.insert(id, history.meanUtilisation());
            if (!history.isEmpty())
                m_redraw.start(100ms);
        });
    }
}

Task<> TaskTable::readLines()
{
    constexpr qsizetype mostAtOnce = 2000;
    Cluster &cluster = m_controller.cluster();
    const auto hasNews = [&](const Job &task) {
        return !task.nodes.isEmpty() && task.user == cluster.identity().user
               && (task.isRunning() || m_readAt.value(task.id) != task.phase);
    };
    const QList<Job> due = filtered(m_tasks, hasNews).mid(0, mostAtOnce);
    if (!m_logPattern || due.isEmpty() || !isVisible() || !cluster.isOnline() || std::exchange(m_isReading, true))
        co_return;
    const auto lines = co_await readLastLines(cluster, due, m_logPattern.value_or(QString()), m_questions.get());
    m_isReading = false;
    if (!lines)
        co_return;
    m_lastLines.insert(*lines);
    for (const Job &task : due)
        m_readAt.insert(task.id, task.phase);
    presentRows();
}

QList<int> TaskTable::failedTasks() const
{
    QList<int> numbers;
    for (const Job &task : m_tasks) {
        if (const auto number = parseInt(task.taskText()); number && task.hasFailed())
            numbers << *number;
    }
    return numbers;
}

} // namespace cloister
