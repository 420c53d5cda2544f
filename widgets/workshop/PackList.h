#pragma once

#include "base/Result.h"

#include <QWidget>

namespace cloister {

class Sites;
struct KeptPack;

// The workshops whose packs were opened before, for the welcome page. It takes no room while there are none.
class PackList : public QWidget
{
    Q_OBJECT

public:
    explicit PackList(const Sites &sites);

    void reload();

signals:
    void chosen(const QString &typed);
    void forgotten(const cloister::Result<void> &result);

private:
    QWidget *makeEntry(const KeptPack &pack);

    const Sites &m_sites;
};

} // namespace cloister
