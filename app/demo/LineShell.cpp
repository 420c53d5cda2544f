#include "demo/LineShell.h"

#include "demo/Words.h"
#include "model/Text.h"

#include <QRegularExpression>

#include <utility>

namespace cloister::demo {

void LineShell::start()
{
    print("\x1b[90mThis terminal is simulated. Type help to see what it knows.\x1b[0m\n");
}

void LineShell::receive(const QByteArray &bytes)
{
    static const QRegularExpression specialKeys(R"(\x1b(\[[0-?]*[@-~]|O.)?)");
    const QString keys = QString(m_decoder(bytes)).remove(specialKeys);
    for (const QChar key : keys)
        type(key);
}

void LineShell::type(QChar key)
{
    if (key == u'\x03') {
        m_line.clear();
        print("^C\n");
        prompt();
    } else if (key == u'\r' || key == u'\n' || (key == u'\x04' && m_line.isEmpty())) {
        print("\n");
        execute(splitCommand(key == u'\x04' ? u"exit"_s : std::exchange(m_line, {})));
    } else if (key == u'\x7f' && !m_line.isEmpty()) {
        m_line.chop(1);
        print("\b \b");
    } else if (key.isPrint()) {
        m_line += key;
        print(key);
    }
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
