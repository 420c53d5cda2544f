#include "widgets/pages/LearnPage.h"

#include <QFile>
#include <QTextBrowser>

namespace cloister {

LearnPage::LearnPage(Cluster &cluster)
    : Page(cluster, tr("Learn"))
{
    auto *text = new QTextBrowser;
    text->setAccessibleName(tr("Getting started"));
    text->document()->setDocumentMargin(20);
    if (QFile file(":/learn.md"); file.open(QIODevice::ReadOnly))
        text->setMarkdown(QString::fromUtf8(file.readAll()));
    setContent(makeColumn({text}));
}

} // namespace cloister
