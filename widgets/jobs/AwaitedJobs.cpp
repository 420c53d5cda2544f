#include "widgets/jobs/AwaitedJobs.h"

#include "cluster/jobs/ArrayTasks.h"
#include "cluster/wording/JobWording.h"
#include "widgets/jobs/JobColumns.h"

namespace cloister {

AwaitedJobs::AwaitedJobs(JobFeeds &feeds)
    : m_feeds(feeds)
    , m_links(makeColumn({}, 4), [this] {
        QPushButton *link = makeButton({}, "awaitedJob", "option");
        link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(
            link, &QPushButton::clicked, this, [this, link] { emit chosen(link->property("job").toString()); },
            Qt::QueuedConnection);
        return link;
    })
{
    setLayout(makeColumn({makeLabel(tr("Runs after"), "muted"), m_links.layout()}, 4));
    hide();
    connect(&feeds.mine(), &Feed::changed, this, &AwaitedJobs::present);
}

void AwaitedJobs::setIds(const QStringList &ids)
{
    constexpr qsizetype mostListed = 20;
    m_ids = ids.mid(0, mostListed);
    m_found.clear();
    m_question.reset();
    present();
}

void AwaitedJobs::present()
{
    const QList<Job> queue = m_feeds.mine().value();
    QStringList missing;
    m_links.show(m_ids, [&](QPushButton &link, const QString &id) {
        QList<Job> tasks = tasksOf(id, queue);
        if (tasks.isEmpty())
            tasks = tasksOf(id, m_found);
        if (tasks.isEmpty())
            missing << id;
        Job job = foldArrays(tasks).value(0);
        job.id = id;
        link.setText(
            withoutMnemonics(tasks.isEmpty() ? id : tr("%1 (%2)").arg(jobTitle(job), stateText(job).toLower())));
        link.setIcon(tasks.isEmpty() ? QIcon() : stateIcon(job));
        link.setProperty("job", id);
    });
    setHidden(m_ids.isEmpty());
    if (missing.isEmpty() || m_question)
        return;
    m_question = std::make_unique<QObject>();
    whenDone(m_feeds.findRecent(missing, m_question.get()), [this](const Result<QList<Job>> &jobs) {
        m_found = jobs.value_or(QList<Job>());
        present();
    });
}

} // namespace cloister
