#include "demo/LineShell.h"

#include "demo/Words.h"
#include "model/Text.h"

namespace cloister::demo {

void LineShell::start()
{
    print("\x1b[90mThis terminal is simulated. Type help to see what it knows.\x1b[0m\n");
}

void LineShell::receive(const QByteArray &bytes)
{
    for (const QChar key : LineEditor::plainKeys(m_decoder(bytes)))
        type(key);
}

void LineShell::type(QChar key)
{
    const LineEditor::Effect effect = m_editor.type(key);
    emit printed(effect.echo);
    if (effect.line)
        execute(splitCommand(*effect.line));
}

QString LineShell::answerSimply(const QStringList &words, const QString &alsoKnown) const
{
    const QHash<QString, QString> answers{
        {"help",
         u"This simulated shell knows: %1,\nhostname, whoami, pwd, echo, clear, help and exit.\n"_s.arg(alsoKnown)},
        {"hostname", hostName() + u'\n'},
        {"whoami", demoUser + u'\n'},
        {"pwd", demoHome + u'\n'},
        {"clear", "\x1b[H\x1b[2J"},
        {"echo", words.mid(1).join(u' ') + u'\n'}};
    return answers.value(words.value(0),
                         u"%1: the demo does not know this command. Type help.\n"_s.arg(words.value(0)));
}

void LineShell::prompt()
{
    print(u"\x1b[1;32m%1@%2\x1b[0m:\x1b[1;34m~\x1b[0m$ "_s.arg(demoUser, hostName()));
}

void LineShell::print(QString text)
{
    emit printed(text.replace(u'\n', "\r\n"_L1));
}

} // namespace cloister::demo
