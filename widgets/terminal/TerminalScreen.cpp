#include "widgets/terminal/TerminalScreen.h"

#include "base/Text.h"
#include "base/Units.h"

#include <QDeadlineTimer>

#include <array>
#include <utility>

namespace cloister {

namespace {

constexpr qsizetype backlogLimit = 512 * KiB;
// Ends a sequence whose rest was skipped, which would otherwise take what follows for its parameters.
constexpr char cancelSequence = '\x18';

constexpr std::array<QRgb, 16> ansiColours{0x262b35, 0xf07178, 0x7fd08a, 0xe6c35c, 0x6ea4ff, 0xcb94ea,
                                           0x5ccfe6, 0xd0d5de, 0x6b7587, 0xff9198, 0x9be6a5, 0xffdd7a,
                                           0x94bdff, 0xe0b0fa, 0x8ae4f5, 0xffffff};

VTermColor toVTerm(QRgb rgb)
{
    VTermColor colour;
    vterm_color_rgb(&colour, uint8_t(qRed(rgb)), uint8_t(qGreen(rgb)), uint8_t(qBlue(rgb)));
    return colour;
}

TerminalScreen &screenOf(void *user)
{
    return *static_cast<TerminalScreen *>(user);
}

} // namespace

// No selection callbacks are set, so the remote side can neither read nor set the clipboard.
TerminalScreen::TerminalScreen()
    : m_terminal(vterm_new(m_size.height(), m_size.width()))
    , m_screen(vterm_obtain_screen(m_terminal))
{
    static const VTermScreenCallbacks callbacks{
        .settermprop =
            [](VTermProp property, VTermValue *value, void *user) {
                screenOf(user).setTerminalProperty(property, *value);
                return 1;
            },
        .sb_pushline =
            [](int columns, const VTermScreenCell *cells, void *user) {
                screenOf(user).pushLine(columns, cells);
                return 1;
            },
        .sb_popline = [](int columns, VTermScreenCell *cells,
                         void *user) { return int(screenOf(user).popLine(columns, cells)); },
        .sb_clear =
            [](void *user) {
                screenOf(user).m_scrollback.clear();
                return 1;
            }};

    vterm_set_utf8(m_terminal, 1);
    vterm_output_set_callback(
        m_terminal,
        [](const char *bytes, size_t size, void *user) {
            emit screenOf(user).reply(QByteArray(bytes, qsizetype(size)));
        },
        this);
    vterm_screen_set_callbacks(m_screen, &callbacks, this);
    vterm_screen_enable_altscreen(m_screen, 1);

    VTermState *state = vterm_obtain_state(m_terminal);
    const VTermColor defaultForeground = toVTerm(foreground);
    const VTermColor defaultBackground = toVTerm(background);
    vterm_state_set_default_colors(state, &defaultForeground, &defaultBackground);
    for (size_t index = 0; index < ansiColours.size(); ++index) {
        const VTermColor colour = toVTerm(ansiColours[index]);
        vterm_state_set_palette_color(state, int(index), &colour);
    }
    vterm_screen_reset(m_screen, 1);
    vterm_screen_get_cell(m_screen, {0, 0}, &m_blank);

    m_drainSoon.setSingleShot(true);
    m_drainSoon.callOnTimeout(this, &TerminalScreen::drain);
}

TerminalScreen::~TerminalScreen()
{
    vterm_free(m_terminal);
}

void TerminalScreen::feed(const QByteArray &bytes)
{
    m_backlog += bytes;
    // That much would scroll out of the scrollback anyway, and skipping it lets Ctrl-C take effect at once.
    if (m_backlog.size() > 2 * backlogLimit)
        m_backlog = cancelSequence + m_backlog.right(backlogLimit);
    if (!m_drainSoon.isActive())
        drain();
}

void TerminalScreen::drain()
{
    const QDeadlineTimer slice(10ms);
    while (!m_backlog.isEmpty() && !slice.hasExpired()) {
        const qsizetype size = std::min<qsizetype>(m_backlog.size(), 2048);
        vterm_input_write(m_terminal, m_backlog.constData(), size_t(size));
        m_backlog.remove(0, size);
    }
    if (slice.hasExpired())
        m_drainSoon.start(0);
    emit scrolled(std::exchange(m_linesScrolled, 0));
    emit changed();
}

void TerminalScreen::resize(QSize size)
{
    if (size.height() < m_size.height())
        resetScrollRegion();
    m_size = size;
    vterm_set_size(m_terminal, size.height(), size.width());
    m_linesScrolled = 0;
    emit changed();
}

// As xterm does on a resize. libvterm would keep a region that starts below the last row, and write outside the screen.
void TerminalScreen::resetScrollRegion()
{
    const auto write = [this](const QByteArray &bytes) {
        vterm_input_write(m_terminal, bytes.constData(), size_t(bytes.size()));
    };
    // The backlog may start inside a sequence.
    write(std::exchange(m_backlog, {}));
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal), &position);
    write(u"\x1b[r\x1b[%1;%2H"_s.arg(position.row + 1).arg(position.col + 1).toLatin1());
}

void TerminalScreen::clear()
{
    m_backlog = QByteArray(1, cancelSequence);
    m_scrollback.clear();
    vterm_screen_reset(m_screen, 1);
    emit changed();
}

std::optional<QPoint> TerminalScreen::cursor() const
{
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal), &position);
    return m_cursorVisible ? std::optional(QPoint(position.col, position.row)) : std::nullopt;
}

VTermScreenCell TerminalScreen::cell(QPoint position) const
{
    VTermScreenCell cell = m_blank;
    if (position.y() >= 0) {
        vterm_screen_get_cell(m_screen, {position.y(), position.x()}, &cell);
    } else if (-position.y() <= scrollbackSize()) {
        const auto &line = *(m_scrollback.end() + position.y());
        if (position.x() >= 0 && position.x() < std::ssize(line))
            cell = line[size_t(position.x())];
    }
    return cell;
}

QColor TerminalScreen::colour(VTermColor colour) const
{
    vterm_screen_convert_color_to_rgb(m_screen, &colour);
    return {colour.rgb.red, colour.rgb.green, colour.rgb.blue};
}

QString TerminalScreen::cellText(const VTermScreenCell &cell)
{
    // The right half of a wide character.
    if (cell.chars[0] == UINT32_MAX)
        return {};
    std::u32string characters;
    for (const uint32_t character : cell.chars) {
        if (character == 0)
            break;
        characters += char32_t(character);
    }
    return characters.empty() ? u" "_s : QString::fromStdU32String(characters);
}

QString TerminalScreen::text(QPoint from, QPoint to) const
{
    QString text;
    for (int row = from.y(); row <= to.y(); ++row) {
        QString line;
        for (int column = row == from.y() ? from.x() : 0; column < (row == to.y() ? to.x() : m_size.width()); ++column)
            line += cellText(cell({column, row}));
        const bool runsOn = wrapsAfter(row);
        while (!runsOn && line.endsWith(u' '))
            line.chop(1);
        text += row == to.y() || runsOn ? line : line + u'\n';
    }
    return text;
}

// libvterm knows this of the rows on screen. In the scrollback a full row is taken to have wrapped.
bool TerminalScreen::wrapsAfter(int row) const
{
    if (m_fullScreen || row + 1 >= m_size.height())
        return false;
    if (row < -1)
        return cell({m_size.width() - 1, row}).chars[0] != 0;
    return vterm_state_get_lineinfo(vterm_obtain_state(m_terminal), row + 1)->continuation != 0;
}

QString TerminalScreen::allText() const
{
    return text({0, -scrollbackSize()}, {m_size.width(), m_size.height() - 1}).trimmed();
}

void TerminalScreen::sendKey(VTermKey key, VTermModifier modifiers)
{
    vterm_keyboard_key(m_terminal, key, modifiers);
}

void TerminalScreen::sendText(const QString &text, VTermModifier modifiers)
{
    emit reply(((modifiers & VTERM_MOD_ALT) != 0 ? "\x1b"_ba : QByteArray()) + text.toUtf8());
}

void TerminalScreen::sendMouse(QPoint position, int button, bool pressed, VTermModifier modifiers)
{
    vterm_mouse_move(m_terminal, position.y(), position.x(), modifiers);
    if (button != 0)
        vterm_mouse_button(m_terminal, button, pressed, modifiers);
}

// Without its control characters, pasted text cannot end the bracket that marks it as pasted.
void TerminalScreen::paste(const QString &text)
{
    vterm_keyboard_start_paste(m_terminal);
    emit reply(withoutControls(text).replace(u'\n', u'\r').toUtf8());
    vterm_keyboard_end_paste(m_terminal);
}

void TerminalScreen::pushLine(int columns, const VTermScreenCell *cells)
{
    while (columns > 0 && cells[columns - 1].chars[0] == 0 && VTERM_COLOR_IS_DEFAULT_BG(&cells[columns - 1].bg))
        --columns;
    m_scrollback.emplace_back(cells, cells + columns);
    if (scrollbackSize() > scrollbackLimit)
        m_scrollback.pop_front();
    ++m_linesScrolled;
}

bool TerminalScreen::popLine(int columns, VTermScreenCell *cells)
{
    if (m_scrollback.empty())
        return false;
    for (int column = 0; column < columns; ++column)
        cells[column] = cell({column, -1});
    m_scrollback.pop_back();
    return true;
}

void TerminalScreen::setTerminalProperty(VTermProp property, const VTermValue &value)
{
    if (property == VTERM_PROP_CURSORVISIBLE)
        m_cursorVisible = value.boolean != 0;
    else if (property == VTERM_PROP_ALTSCREEN)
        m_fullScreen = value.boolean != 0;
    else if (property == VTERM_PROP_MOUSE)
        m_reportsMouse = value.number != VTERM_PROP_MOUSE_NONE;
}

} // namespace cloister
