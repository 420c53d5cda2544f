#pragma once

#include "widgets/sites/SiteSection.h"

#include <QTabWidget>

namespace cloister {

// The fields of a site file that people adjust, in tabs.
class SiteForm : public QTabWidget
{
    Q_OBJECT

public:
    explicit SiteForm(SiteDraft &draft);

    // Shows the draft as it is now.
    void load();
    // Whether it is shown under its field, in the tab that is in view.
    bool showProblem(const std::optional<Failure> &problem);
    void reveal(const QString &field);

signals:
    void edited(const QString &field);

private:
    SiteSection *addSection(const QString &title, const QString &introduction, const SiteSection::List &list = {});
    void addGeneral();
    void addPartitions();
    void addStorage();
    void addSoftware();
    void addNodes();

    SiteDraft &m_draft;
    QList<SiteSection *> m_sections;
};

} // namespace cloister
