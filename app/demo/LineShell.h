#pragma once

#include "demo/LineEditor.h"
#include "demo/Programs.h"

#include <QStringDecoder>

namespace cloister::demo {

// What the demos' terminals share: a line editor, a prompt and the simplest commands.
class LineShell : public Program
{
public:
    using Program::Program;

    void start() override;
    void receive(const QByteArray &bytes) override;

protected:
    virtual QString hostName() const = 0;
    // Runs a line that was typed, and prompts again unless the shell is busy or has ended.
    virtual void execute(const QStringList &words) = 0;
    virtual void type(QChar key);

    // The answer of hostname, whoami, pwd, echo, clear or help, or else that the command is unknown.
    QString answerSimply(const QStringList &words, const QString &alsoKnown) const;
    void prompt();
    void print(QString text);

private:
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    LineEditor m_editor;
};

} // namespace cloister::demo
