#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <QPen>

namespace cloister {

struct Colours
{
    QColor window;
    QColor surface;
    QColor grid;
    QColor border;
    QColor outline;
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor onAccent;
    QColor accentTint;
    QColor selection;
    QColor allocated;
    QColor warning;
    QColor warningTint;
    QColor danger;
};

// The application's look. It follows the system unless the user, or CLOISTER_THEME, chooses light or dark.
class Theme : public QObject
{
    Q_OBJECT

public:
    static Theme &instance();
    static const Colours &colours() { return instance().m_colours; }

    Qt::ColorScheme choice() const { return m_choice; }
    void choose(Qt::ColorScheme scheme); // Unknown follows the system
    bool isDark() const;

    static QFont fixedFont();

    // Series differ in dashes as well as in colour.
    static QPen seriesPen(qsizetype index);

signals:
    void changed();

private:
    Theme();
    void apply();

    Qt::ColorScheme m_choice = Qt::ColorScheme::Unknown;
    Colours m_colours;
};

} // namespace cloister
