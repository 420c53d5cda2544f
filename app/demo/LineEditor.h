#pragma once

#include <QString>

#include <optional>

namespace cloister::demo {

// Gathers keys into lines, as a terminal does for a shell.
class LineEditor
{
public:
    struct Effect
    {
        QString echo;
        std::optional<QString> line; // Once it is entered. Ctrl-C enters an empty one, and Ctrl-D "exit"
    };

    Effect type(QChar key);

    // Without the sequences that arrows and function keys send.
    static QString plainKeys(QString typed);

private:
    QString m_line;
};

} // namespace cloister::demo
