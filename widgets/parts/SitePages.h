#pragma once

#include "widgets/parts/Page.h"

namespace cloister {

// A page that is built when it is first shown.
struct PagePlan
{
    QString name;
    QString title; // Until then
    std::function<Page *()> make;
};

// The pages of a dashboard that depend on what runs its site, and the ways between them.
class SitePages : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    // The dashboard owns what they make.
    virtual QList<PagePlan> pages() = 0;
    // Gives the page that stands for `name` here, which is about to be shown.
    virtual QString prepare(const QString &name) = 0;
    virtual QString iconOf(const QString &name) const { return name; }
    // Who and where the user is, for the sidebar.
    virtual QWidget *makeFoot() const = 0;
    virtual QStringList workInProgress() const { return {}; }

signals:
    void pageRequested(const QString &name);
};

} // namespace cloister
