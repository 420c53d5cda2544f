#pragma once

#include <QObject>
#include <QUrl>

namespace cloister::test {

// Takes the browser's place, for as long as it lives.
class Browser : public QObject
{
    Q_OBJECT

public:
    Browser();
    ~Browser() override;

    // Waits for a page to be opened, and gives the address that it leads to.
    QUrl nextAddress();
    QUrl lastPage;

public slots:
    void open(const QUrl &page) { m_pages << page; }

private:
    QList<QUrl> m_pages;
};

// The status line and all that follows it.
QString httpGet(const QUrl &url);

} // namespace cloister::test
