#pragma once

#include "widgets/parts/Page.h"
#include "widgets/parts/StateView.h"
#include "widgets/software/PackageTable.h"
#include "widgets/software/SdkPanel.h"

namespace cloister {

class EnvironmentsPage : public Page
{
    Q_OBJECT

public:
    explicit EnvironmentsPage(Cluster &cluster);

    void reveal(const QString &prefix) override { m_table->selectKey(prefix); }
    const SdkPanel &sdks() const { return *m_sdks; }

signals:
    void jobRequested(const QString &prefix);
    void formRequested(const cloister::JobForm &form);
    void changeWanted(const cloister::EnvironmentForm &change);
    void buildRequested(const cloister::Environment &environment);

protected:
    void present() override;
    QWidget *mainView() const override { return m_table; }

private:
    QList<KeyedModel<Environment>::Column> columns() const;
    std::optional<Environment> selected() const;
    void followSelection();
    void listPackagesOf(const Environment &environment);
    void fillMenu(QMenu &menu);
    void addChanges(QMenu &menu, const Environment &environment, bool isPossible);
    void askForEnvironment();
    void offerKernel(const Environment &environment);
    void measureNext();

    KeyedModel<Environment> *m_model;
    Table *m_table;
    PackageTable *m_packageTable;
    StateView *m_packageState;
    Notice *m_notice;
    QPushButton *m_find;
    QPushButton *m_log;
    QPushButton *m_add;
    QPushButton *m_more;
    QPushButton *m_use;
    SdkPanel *m_sdks;
    StateView *m_state = nullptr;
    std::optional<Environment> m_listed; // Whose packages are shown
    std::optional<QList<Package>> m_packages;
    std::unique_ptr<QObject> m_listing;
    std::unique_ptr<QObject> m_measuring;
    QHash<QString, std::optional<Bytes>> m_sizes;
};

} // namespace cloister
