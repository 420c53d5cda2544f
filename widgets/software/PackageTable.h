#pragma once

#include "model/Environment.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

namespace cloister {

// Packages with their versions and builds, and with `showsDownloads` what each would fetch.
class PackageTable : public QWidget
{
    Q_OBJECT

public:
    explicit PackageTable(bool showsDownloads);

    void setPackages(const QList<Package> &packages);
    Table &table() const { return *m_table; }

private:
    KeyedModel<Package> *m_model;
    Table *m_table;
};

} // namespace cloister
