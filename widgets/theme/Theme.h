#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <QPen>

namespace cloister {

// Each hue has one meaning: blue is in use, green is free or done, amber is a warning, red is a failure, and violet is
// a lesson. Blue also marks what can be pressed.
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
    QColor good;
    QColor warning;
    QColor warningTint;
    QColor danger;
    QColor dangerTint;
    QColor lesson;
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

    // Enlarges the application's font, and every length of the style sheet. 1 is the usual size.
    double zoom() const { return m_zoom; }
    void setZoom(double zoom);

    // Lengths at the present zoom. A widget that keeps one sets it in followZoom().
    static int scaled(int pixels);
    static int characters(int count);
    static int lines(int count);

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
    double m_zoom = 1;
    double m_usualPointSize = 0; // Known once the zoom has been changed
};

} // namespace cloister
