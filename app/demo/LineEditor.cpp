#include "demo/LineEditor.h"

#include "model/Text.h"

#include <QRegularExpression>

#include <utility>

namespace cloister::demo {

LineEditor::Effect LineEditor::type(QChar key)
{
    if (key == u'\x03') {
        m_line.clear();
        return {"^C\r\n", QString()};
    }
    if (key == u'\r' || key == u'\n')
        return {"\r\n", std::exchange(m_line, {})};
    if (key == u'\x04' && m_line.isEmpty())
        return {"\r\n", u"exit"_s};
    if (key == u'\x7f' && !m_line.isEmpty()) {
        m_line.chop(1);
        return {"\b \b"};
    }
    if (!key.isPrint())
        return {};
    m_line += key;
    return {key};
}

QString LineEditor::plainKeys(QString typed)
{
    static const QRegularExpression specialKeys(R"(\x1b(\[[0-?]*[@-~]|O.)?)");
    return typed.remove(specialKeys);
}

} // namespace cloister::demo
