#pragma once

#include <QPlainTextEdit>

namespace KSyntaxHighlighting {
class SyntaxHighlighter;
}

namespace cloister {

// A highlighted shell script, to read.
class ScriptView : public QPlainTextEdit
{
    Q_OBJECT

public:
    ScriptView();

    void setScript(const QString &script);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void applyTheme();

    KSyntaxHighlighting::SyntaxHighlighter *m_highlighter = nullptr;
};

} // namespace cloister
