#include "widgets/parts/ScriptView.h"

#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QPointer>
#include <QScrollBar>
#include <QShowEvent>

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>

namespace cloister {

namespace {

// To bash an #SBATCH line is a comment, and the themes all but hide those.
class ScriptHighlighter : public KSyntaxHighlighting::SyntaxHighlighter
{
public:
    using SyntaxHighlighter::SyntaxHighlighter;

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override
    {
        if (currentBlock().text().startsWith(u"#SBATCH"))
            setFormat(offset, length, cloister::Theme::colours().accent);
        else if (format.textStyle() == KSyntaxHighlighting::Theme::Comment)
            setFormat(offset, length, cloister::Theme::colours().muted);
        // The themes make YAML's plain values red, which reads as an error.
        else if (format.textStyle() != KSyntaxHighlighting::Theme::Attribute)
            SyntaxHighlighter::applyFormat(offset, length, format);
    }
};

KSyntaxHighlighting::Repository &syntaxRepository()
{
    static QPointer<KSyntaxHighlighting::Repository> repository;
    if (!repository) {
        repository = new KSyntaxHighlighting::Repository;
        repository->setParent(qApp);
    }
    return *repository;
}

} // namespace

ScriptView::ScriptView(QString language, const QString &objectName, const QString &accessibleName)
    : m_language(std::move(language))
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(Theme::fixedFont());
    document()->setDocumentMargin(10);
}

void ScriptView::setScript(const QString &script)
{
    if (script == toPlainText())
        return;
    const int position = verticalScrollBar()->value();
    setPlainText(script);
    verticalScrollBar()->setValue(position);
}

// Loading the syntax definitions would slow the start for people who open no wizard.
void ScriptView::showEvent(QShowEvent *event)
{
    if (!m_highlighter) {
        m_highlighter = new ScriptHighlighter(document());
        m_highlighter->setDefinition(syntaxRepository().definitionForName(m_language));
        applyTheme();
        connect(&Theme::instance(), &Theme::changed, this, &ScriptView::applyTheme);
    }
    QPlainTextEdit::showEvent(event);
}

void ScriptView::applyTheme()
{
    m_highlighter->setTheme(
        syntaxRepository().theme(QString::fromLatin1(Theme::instance().isDark() ? "GitHub Dark" : "GitHub Light")));
    m_highlighter->rehighlight();
}

} // namespace cloister
