#include "widgets/theme/Theme.h"

#include "base/Resources.h"
#include "base/Text.h"
#include "model/Site.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontMetrics>
#include <QPalette>
#include <QPointer>
#include <QRegularExpression>
#include <QStyleHints>

namespace cloister {

namespace {

const Colours lightColours{.window = 0xf4f5f8,
                           .surface = 0xffffff,
                           .grid = 0xeceef3,
                           .border = 0xdde1e8,
                           .outline = 0xbfc6d2,
                           .text = 0x1b2230,
                           .muted = 0x5b6577,
                           .faint = 0x98a1b0,
                           .accent = 0x2f62d9,
                           .onAccent = 0xffffff,
                           .accentTint = 0xe9effd,
                           .selection = 0xdbe5fb,
                           .allocated = 0x8fabe8,
                           .good = 0x178045,
                           .warning = 0x9a6200,
                           .warningTint = 0xfdf0d8,
                           .danger = 0xc0262d,
                           .dangerTint = 0xfde8e8,
                           .lesson = 0x8438d8};

const Colours darkColours{.window = 0x15181e,
                          .surface = 0x1e222a,
                          .grid = 0x282d37,
                          .border = 0x313743,
                          .outline = 0x4b5464,
                          .text = 0xe6e9ef,
                          .muted = 0x9fa8b8,
                          .faint = 0x697385,
                          .accent = 0x74a0ff,
                          .onAccent = 0x0e1627,
                          .accentTint = 0x222d45,
                          .selection = 0x2b3b60,
                          .allocated = 0x4566ab,
                          .good = 0x4cc583,
                          .warning = 0xf2b555,
                          .warningTint = 0x382d19,
                          .danger = 0xff8080,
                          .dangerTint = 0x3f2024,
                          .lesson = 0xc79bff};

QPalette paletteOf(const Colours &colours)
{
    QPalette palette(colours.surface, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faint);
    }
    for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link})
        palette.setColor(role, colours.accent);
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::PlaceholderText, colours.faint);
    return palette;
}

// Hairlines stay as they are.
QString withLengthsScaled(const QString &sheet, double zoom)
{
    static const QRegularExpression length(R"(\b([2-9]|\d\d+)(?=px))");
    QString scaled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : length.globalMatch(sheet)) {
        scaled +=
            sheet.sliced(done, match.capturedStart() - done) + QString::number(qRound(match.captured().toInt() * zoom));
        done = match.capturedEnd();
    }
    return scaled + sheet.sliced(done);
}

QString styleSheetOf(const Colours &colours)
{
    const auto scaled = [](double factor) {
        return QString::number(qRound(QApplication::font().pointSizeF() * factor));
    };
    const QString pattern = builtInText("style.qss");
    return fillPlaceholders(pattern, {{"titleSize", scaled(1.7)},
                                      {"figureSize", scaled(2.1)},
                                      {"headingSize", scaled(1.15)},
                                      {"checked", lightColours.accent.name()},
                                      {"surface", colours.surface.name()},
                                      {"grid", colours.grid.name()},
                                      {"border", colours.border.name()},
                                      {"outline", colours.outline.name()},
                                      {"text", colours.text.name()},
                                      {"muted", colours.muted.name()},
                                      {"faint", colours.faint.name()},
                                      {"accent", colours.accent.name()},
                                      {"onAccent", colours.onAccent.name()},
                                      {"accentTint", colours.accentTint.name()},
                                      {"selection", colours.selection.name()},
                                      {"warning", colours.warning.name()},
                                      {"warningTint", colours.warningTint.name()},
                                      {"danger", colours.danger.name()},
                                      {"dangerTint", colours.dangerTint.name()},
                                      {"good", colours.good.name()},
                                      {"lesson", colours.lesson.name()}});
}

} // namespace

Theme &Theme::instance()
{
    static QPointer<Theme> theme;
    if (!theme) {
        theme = new Theme;
        theme->apply();
    }
    return *theme;
}

Theme::Theme()
    : QObject(qApp)
{
    const QString forced = qEnvironmentVariable("CLOISTER_THEME").toLower();
    if (forced == u"dark" || forced == u"light")
        m_choice = forced == u"dark" ? Qt::ColorScheme::Dark : Qt::ColorScheme::Light;
    QApplication::setStyle("Fusion");
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &Theme::apply);
}

void Theme::choose(Qt::ColorScheme scheme)
{
    m_choice = scheme;
    apply();
}

bool Theme::isDark() const
{
    const auto scheme = m_choice == Qt::ColorScheme::Unknown ? QGuiApplication::styleHints()->colorScheme() : m_choice;
    return scheme == Qt::ColorScheme::Dark;
}

void Theme::setZoom(double zoom)
{
    if (qFuzzyCompare(zoom, m_zoom))
        return;
    QFont font = QApplication::font();
    if (m_usualPointSize <= 0)
        m_usualPointSize = font.pointSizeF();
    m_zoom = zoom;
    font.setPointSizeF(m_usualPointSize * zoom);
    QApplication::setFont(font);
    apply();
}

int Theme::scaled(int pixels)
{
    return qRound(pixels * instance().m_zoom);
}

int Theme::characters(int count)
{
    return QFontMetrics(QApplication::font()).averageCharWidth() * count;
}

int Theme::lines(int count)
{
    return QFontMetrics(QApplication::font()).height() * count;
}

QFont Theme::fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QPen Theme::seriesPen(qsizetype index)
{
    // After Okabe and Ito's palette, which colour-blind readers can tell apart.
    static const QList<QRgb> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xb8608f, 0xb07800, 0x3c9ad0, 0x555555};
    static const QList<QRgb> onDark{0x56b4e9, 0xf08c3a, 0x2cc99a, 0xe59cc4, 0xf0e442, 0x8fa7ff, 0xbbbbbb};
    static const QList<Qt::PenStyle> dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const QList<QRgb> &hues = instance().isDark() ? onDark : onLight;
    return {QColor(hues[index % hues.size()]), 1.8 * instance().m_zoom, dashes[index % dashes.size()]};
}

void Theme::apply()
{
    m_colours = isDark() ? darkColours : lightColours;
    QApplication::setPalette(paletteOf(m_colours));
    QString sheet = styleSheetOf(m_colours);
    // Under a style sheet, a change of the application's font does not reach the widgets that exist.
    if (m_usualPointSize > 0) {
        sheet =
            u"* { font-size: %1pt; } QAbstractButton { icon-size: 16px; }\n"_s.arg(m_usualPointSize * m_zoom) + sheet;
        sheet = withLengthsScaled(sheet, m_zoom);
    }
    qApp->setStyleSheet(sheet);
    emit changed();
}

} // namespace cloister
