#pragma once

#include "widgets/theme/Icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPaintEvent>
#include <QPushButton>
#include <QScrollArea>

#include <functional>

// Small controls with Cloister's look. A `role` picks a style of resources/style.qss.
namespace cloister {

inline constexpr int gap = 12;

void setRole(QWidget *widget, const char *role);

// Text, paddings, icons and a Table's rows follow the theme's zoom by themselves. Any other size that is set in code
// goes in `resize`, in terms of Theme::scaled, characters or lines. It is called now, and whenever the theme changes.
void followZoom(QObject *owner, const std::function<void()> &resize);
void setWidthInCharacters(QWidget *widget, int count);

// Always plain text: a cluster's words must never be read as HTML.
QLabel *makeLabel(const QString &text = {}, const char *role = "");
QLabel *makeParagraph(const QString &text = {}, const char *role = "");
QString plainToolTip(const QString &text);

// For buttons, tabs and menus, where & marks a shortcut.
QString withoutMnemonics(QString text);

QPushButton *makeButton(const QString &text, const QString &objectName, const char *role = "");
// It has no text, so screen readers are given `name`.
QPushButton *makeIconButton(const QString &icon, const QString &words, const QString &objectName, const char *role);
QPushButton *makeRefreshButton();

// A widget or a layout in a row or a column. Null stands for empty room that stretches.
struct LayoutItem
{
    template<typename Content>
    LayoutItem(Content item, int factor = 0)
        : content(item)
        , stretch(factor)
    {
    }

    std::variant<std::nullptr_t, QWidget *, QLayout *> content;
    int stretch;
};

// The stretched items share the spare room in proportion to their factors.
template<typename Content>
LayoutItem stretched(Content *item, int factor = 1)
{
    return {item, factor};
}

QHBoxLayout *makeRow(std::initializer_list<LayoutItem> items, int spacing = 8);
QVBoxLayout *makeColumn(std::initializer_list<LayoutItem> items, int spacing = 8);

// Side by side, and equally wide whatever they hold.
QHBoxLayout *makeHalves(QWidget *left, QWidget *right);

QWidget *makePanel(QLayout *content);
QFrame *makeCard(QLayout *content);
QScrollArea *makeScrolling(QLayout *content);

// The nearest widget of that type that `widget` is inside, or null.
template<typename Outer>
Outer *ancestorOf(const QWidget *widget)
{
    QWidget *parent = widget->parentWidget();
    while (parent && !qobject_cast<Outer *>(parent))
        parent = parent->parentWidget();
    return static_cast<Outer *>(parent);
}

// A button whose menu is made afresh each time that it opens.
QPushButton *makeMenuButton(const QString &text, const QString &objectName, const std::function<void(QMenu &)> &fill);

// A button whose face is a layout. A QPushButton would take its size from its text alone.
class PanelButton : public QPushButton
{
public:
    PanelButton(const QString &objectName, const char *role)
    {
        setObjectName(objectName);
        setAutoDefault(true);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        setRole(this, role);
    }

    void setFace(QLayout *face, const QMargins &margins)
    {
        face->setContentsMargins(margins);
        setLayout(face);
    }

    QSize sizeHint() const override { return layout() ? layout()->sizeHint() : QSize(); }
    QSize minimumSizeHint() const override { return layout() ? layout()->minimumSize() : QSize(); }
};

// A label that shortens its text to fit, and then has all of it as its tooltip.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(const char *role = "", const QString &text = {});

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

class IconView : public QWidget
{
public:
    explicit IconView(int size, QIcon icon = {});

    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

} // namespace cloister
