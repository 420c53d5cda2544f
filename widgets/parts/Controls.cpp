#include "widgets/parts/Controls.h"

#include "base/Text.h"

#include <QPainter>
#include <QStyle>

namespace cloister {

namespace {

void fillLayout(QBoxLayout *layout, std::initializer_list<LayoutItem> items, int spacing)
{
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const LayoutItem &item : items) {
        if (const auto *widget = std::get_if<QWidget *>(&item.content))
            layout->addWidget(*widget, item.stretch);
        else if (const auto *inner = std::get_if<QLayout *>(&item.content))
            layout->addLayout(*inner, item.stretch);
        else
            layout->addStretch(1);
    }
}

} // namespace

void setRole(QWidget *widget, const char *role)
{
    if (widget->property("role").toString() == QLatin1StringView(role))
        return;
    widget->setProperty("role", QString::fromLatin1(role));
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

void followZoom(QObject *owner, const std::function<void()> &resize)
{
    resize();
    QObject::connect(&Theme::instance(), &Theme::changed, owner, resize);
}

void setWidthInCharacters(QWidget *widget, int count)
{
    followZoom(widget, [widget, count] { widget->setFixedWidth(Theme::characters(count)); });
}

QLabel *makeLabel(const QString &text, const char *role)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel *makeParagraph(const QString &text, const char *role)
{
    QLabel *label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    // A long path must not widen the window.
    label->setMinimumWidth(40);
    return label;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : u"<p style='white-space:pre-wrap'>%1</p>"_s.arg(text.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&"_L1);
}

QPushButton *makeButton(const QString &text, const QString &objectName, const char *role)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(true); // Enter presses it when it has the focus
    setRole(button, role);
    return button;
}

QPushButton *makeIconButton(const QString &icon, const QString &words, const QString &objectName, const char *role)
{
    QPushButton *button = makeButton({}, objectName, role);
    button->setIcon(themedIcon(icon));
    button->setAccessibleName(words);
    return button;
}

QPushButton *makeRefreshButton()
{
    QPushButton *button = makeIconButton("refresh", Tr::tr("Refresh"), "refresh", "quiet");
    button->setToolTip(
        Tr::tr("Refresh (%1)").arg(QKeySequence(QKeySequence::Refresh).toString(QKeySequence::NativeText)));
    return button;
}

QHBoxLayout *makeRow(std::initializer_list<LayoutItem> items, int spacing)
{
    auto *layout = new QHBoxLayout;
    fillLayout(layout, items, spacing);
    return layout;
}

QVBoxLayout *makeColumn(std::initializer_list<LayoutItem> items, int spacing)
{
    auto *layout = new QVBoxLayout;
    fillLayout(layout, items, spacing);
    return layout;
}

QHBoxLayout *makeHalves(QWidget *left, QWidget *right)
{
    for (QWidget *half : {left, right})
        half->setSizePolicy(QSizePolicy::Ignored, half->sizePolicy().verticalPolicy());
    return makeRow({stretched(left), stretched(right)}, gap);
}

QWidget *makePanel(QLayout *content)
{
    auto *panel = new QWidget;
    panel->setLayout(content);
    return panel;
}

QFrame *makeCard(QLayout *content)
{
    auto *card = new QFrame;
    setRole(card, "card");
    content->setContentsMargins(16, gap, 16, gap);
    card->setLayout(content);
    return card;
}

QScrollArea *makeScrolling(QLayout *content)
{
    QWidget *inner = makePanel(content);
    setRole(inner, "bare");
    auto *area = new QScrollArea;
    area->setWidget(inner);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QPushButton *makeMenuButton(const QString &text, const QString &objectName, const std::function<void(QMenu &)> &fill)
{
    QPushButton *button = makeButton(text, objectName, "menu");
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
        fill(*menu);
    });
    return button;
}

ElidedLabel::ElidedLabel(const char *role, const QString &text)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setRole(this, role);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {fontMetrics().averageCharWidth() * 4, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent *event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QString shown =
        sizeHint().width() > width() ? fontMetrics().elidedText(text(), Qt::ElideRight, width()) : text();
    style()->drawItemText(&painter, rect(), static_cast<int>(alignment()) | Qt::TextSingleLine, palette(), isEnabled(),
                          shown, foregroundRole());
}

IconView::IconView(int size, QIcon icon)
    : m_icon(std::move(icon))
{
    followZoom(this, [this, size] { setFixedSize(Theme::scaled(size), Theme::scaled(size)); });
}

void IconView::setIcon(const QIcon &icon)
{
    if (icon.cacheKey() == m_icon.cacheKey())
        return;
    m_icon = icon;
    update();
}

void IconView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace cloister
