#include "widgets/pages/LearnPage.h"

#include "model/Text.h"

#include <QFile>
#include <QTextBrowser>

namespace cloister {

LearnPage::LearnPage(Cluster &cluster)
    : Page(cluster, tr("Learn"))
{
    auto *text = new QTextBrowser;
    text->setAccessibleName(tr("Getting started"));
    text->document()->setDocumentMargin(20);
    if (QFile file(cluster.site().isKubernetes() ? u":/learn-kubernetes.md"_s : u":/learn.md"_s);
        file.open(QIODevice::ReadOnly))
        text->setMarkdown(QString::fromUtf8(file.readAll()));
    setContent(makeColumn({text}));
}

} // namespace cloister
