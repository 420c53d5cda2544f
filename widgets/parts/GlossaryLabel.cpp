#include "widgets/parts/GlossaryLabel.h"

#include "widgets/parts/Controls.h"

#include <QPainter>
#include <QStyle>
#include <QWhatsThis>

namespace cloister {

GlossaryLabel::GlossaryLabel(const char *role, Reach reach)
    : m_reach(reach)
{
    setTextFormat(Qt::PlainText);
    setRole(this, role);
}

void GlossaryLabel::present(const QString &text, const std::optional<Term> &term)
{
    setText(text);
    if (std::exchange(m_term, term) == term)
        return;
    const QString meaning = term ? term->text() : QString();
    setToolTip(plainToolTip(meaning));
    setWhatsThis(meaning);
    setAccessibleDescription(meaning);
    setFocusPolicy(term && m_reach == Reach::ByTab ? Qt::TabFocus : Qt::NoFocus);
    if (term)
        setCursor(Qt::WhatsThisCursor);
    else
        unsetCursor();
    update();
}

void GlossaryLabel::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    // As the styles do, it shows the focus only to someone who moves it by keyboard.
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        painter.fillRect(rect(), Theme::colours().selection);
    if (m_term)
        underlineTerm(painter, contentsRect(), alignment(), text());
    painter.end();
    QLabel::paintEvent(event);
}

void GlossaryLabel::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !showMeaning(*this))
        QLabel::mousePressEvent(event);
}

void GlossaryLabel::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if ((key != Qt::Key_Space && key != Qt::Key_Return && key != Qt::Key_Enter) || !showMeaning(*this))
        QLabel::keyPressEvent(event);
}

void underlineTerm(QPainter &painter, const QRect &rect, Qt::Alignment alignment, const QString &text)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const int flags = int(QStyle::visualAlignment(painter.layoutDirection(), alignment)) | Qt::TextWordWrap;
    const QRect words = metrics.boundingRect(rect, flags, text) & rect;
    const int y = words.top() + metrics.ascent() + std::min(Theme::scaled(2), metrics.descent() - 1);
    painter.setPen(QPen(Theme::colours().muted, 1, Qt::DotLine));
    painter.drawLine(words.left(), y, words.right(), y);
}

bool showMeaning(QWidget &widget)
{
    if (widget.whatsThis().isEmpty())
        return false;
    const QPoint under(std::min(widget.width() / 2, Theme::characters(20)), std::min(widget.height(), Theme::lines(2)));
    QWhatsThis::showText(widget.mapToGlobal(under), widget.whatsThis());
    return true;
}

} // namespace cloister
