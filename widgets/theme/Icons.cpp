#include "widgets/theme/Icons.h"

#include "base/Text.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <map>

namespace cloister {

namespace {

class ThemedIconEngine : public QIconEngine
{
public:
    ThemedIconEngine(QByteArray svg, QColor Colours::*colour)
        : m_svg(std::move(svg))
        , m_colour(colour)
    {
    }

    QIconEngine *clone() const override { return new ThemedIconEngine(m_svg, m_colour); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor colour = mode == QIcon::Disabled ? Theme::colours().faint : Theme::colours().*m_colour;
        QSvgRenderer renderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QByteArray m_svg;
    QColor Colours::*m_colour;
};

} // namespace

QIcon themedIcon(const QString &name, QColor Colours::*colour)
{
    // The same icon each time, so that a widget can tell that it has not changed.
    static std::map<std::pair<QString, const QColor *>, QIcon> icons;
    static const Colours anyColours;
    QIcon &icon = icons[{name, &(anyColours.*colour)}];
    if (icon.isNull()) {
        QFile file(u":/icons/%1.svg"_s.arg(name));
        icon = QIcon(new ThemedIconEngine(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray(), colour));
    }
    return icon;
}

} // namespace cloister
