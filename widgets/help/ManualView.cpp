#include "widgets/help/ManualView.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace cloister {

namespace {

QString manualPath(const QUrl &address)
{
    return ":/manual/docs/"_L1 + address.path();
}

// As the sites that host Markdown make them.
QString headingAnchor(const QString &heading)
{
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

// Qt's own Markdown layout is cramped.
void loosen(QTextDocument &document)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0 && block != document.begin())
            format.setTopMargin(Theme::scaled(18));
        if (format.headingLevel() > 0)
            format.setBottomMargin(Theme::scaled(8));
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(false);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellSpacing(0);
            format.setBorder(0.5);
            format.setBorderBrush(Theme::colours().border);
            format.setCellPadding(Theme::scaled(5));
            format.setBottomMargin(gap);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualView::ManualView()
{
    setObjectName("manual");
    setAccessibleName(tr("Help"));
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::followLink);
}

void ManualView::openPage(const QUrl &address)
{
    if (!address.path().isEmpty() && address.path() != m_file) {
        QFile file(manualPath(address));
        if (!file.open(QIODevice::ReadOnly))
            return;
        showText(decodeText(file.readAll()));
        m_file = address.path();
        emit pageOpened(m_file);
    }
    scrollToHeading(address.fragment());
}

void ManualView::showText(const QString &markdown)
{
    m_file.clear();
    document()->setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    document()->setDocumentMargin(Theme::scaled(16));
    loosen(*document());
    moveCursor(QTextCursor::Start);
}

bool ManualView::findWords(const QString &words)
{
    QTextCursor found = document()->find(words, textCursor());
    if (found.isNull())
        found = document()->find(words);
    if (!found.isNull())
        setTextCursor(found);
    return !found.isNull();
}

QVariant ManualView::loadResource(int type, const QUrl &name)
{
    QImage picture = type == QTextDocument::ImageResource ? QImage(manualPath(name)) : QImage();
    const int room = viewport()->width() - Theme::scaled(48);
    if (picture.width() <= room)
        return picture;
    picture = picture.scaledToWidth(qRound(room * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
}

void ManualView::followLink(const QUrl &address)
{
    if (address.scheme() == u"https")
        openInBrowser(this, address);
    else if (address.isRelative())
        openPage(address);
}

void ManualView::scrollToHeading(const QString &anchor)
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && headingAnchor(block.text()) == anchor) {
            setTextCursor(QTextCursor(block));
            const int top = qRound(document()->documentLayout()->blockBoundingRect(block).top());
            // A long page is laid out bit by bit, and its scroll bar does not reach that far yet.
            verticalScrollBar()->setMaximum(qRound(document()->size().height()) - viewport()->height());
            verticalScrollBar()->setValue(top);
            return;
        }
    }
}

} // namespace cloister
