#pragma once

#include "Clusters.h"
#include "widgets/window/MainWindow.h"

namespace cloister::test {

// The real window, used only through what is on screen: by clicks, keys and reading.
class Screen
{
public:
    Screen();

    MainWindow &window() { return m_window; }

    // Waits for a visible widget of that type, and of that name unless it is empty.
    template<typename Widget = QWidget>
    Widget *find(const QString &name = {})
    {
        return static_cast<Widget *>(find(Widget::staticMetaObject, name));
    }
    bool isShown(const QString &name) const;

    void connectTo(const QString &site);
    void click(const QString &name);
    void clickTab(const QString &title);
    void goTo(const QString &pageTitle);
    // Replaces a field's text by typing.
    void fill(const QString &field, const QString &text);
    void choose(const QString &field, const QString &value);
    void selectRow(const QString &key);
    void typeLine(const QString &line);

    // Labels, buttons, tables, scripts and terminals. A table's cells are parted by " | ".
    QString text() const;
    void waitFor(const QString &part) const;
    void waitForNo(const QString &part) const;

private:
    QWidget *find(const QMetaObject &type, const QString &name);

    MainWindow m_window;
};

} // namespace cloister::test
