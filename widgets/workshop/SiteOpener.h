#pragma once

#include "model/Site.h"

#include <QObject>

class QWidget;

namespace cloister {

class Sites;

// Stands between a site that was typed, chosen or dropped on the window and connecting to it. For a pack or a site
// file it first asks for trust and a user name, and it keeps a copy of a pack.
class SiteOpener : public QObject
{
    Q_OBJECT

public:
    SiteOpener(const Sites &sites, QWidget &window);

    void open(const QString &typed, const QString &page = {});
    void chooseFile();

signals:
    // `typed` leads to the site again in a later run.
    void ready(const cloister::Site &site, const QString &typed, const QString &page);
    void failed(const cloister::Failure &why);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void proceed(const Site &site, const QString &typed, const QString &page);

    const Sites &m_sites;
    QWidget &m_window;
};

} // namespace cloister
