#include "widgets/pages/LearnPage.h"

#include "model/Text.h"

#include "cluster/Sdks.h"

#include <QFile>
#include <QTextBrowser>

namespace cloister {

namespace {

QString lessonsFor(const Cluster &cluster)
{
    QStringList names{cluster.scheduler() == Site::Scheduler::None ? u"learn-host"_s : u"learn"_s};
    if (cluster.site().isKubernetes())
        names = {"learn-kubernetes"};
    else if (isKnownToHaveIpus(cluster))
        names << "learn-ipu";
    QString markdown;
    for (const QString &name : std::as_const(names)) {
        if (QFile file(u":/%1.md"_s.arg(name)); file.open(QIODevice::ReadOnly))
            markdown += QString::fromUtf8(file.readAll()) + u'\n';
    }
    return markdown;
}

} // namespace

LearnPage::LearnPage(Cluster &cluster)
    : Page(cluster, tr("Learn"))
{
    auto *text = new QTextBrowser;
    text->setObjectName("lessons");
    text->setAccessibleName(tr("Getting started"));
    text->document()->setDocumentMargin(20);
    text->setMarkdown(lessonsFor(cluster));
    setContent(makeColumn({text}));
}

} // namespace cloister
