#pragma once

#include "remote/Connection.h"

namespace cloister {

namespace store {
class SiteCatalogue;
}

// The sites that can be opened, and the means of reaching them.
class Sites
{
public:
    explicit Sites(HostFactory hostFactory);
    ~Sites();
    Q_DISABLE_COPY_MOVE(Sites)

    HostFactory hostFactory() const { return m_hostFactory; }

    QList<Site> listed() const;
    Result<Site> resolve(const QString &typed) const;
    std::optional<Site> match(const QString &hostName, const QString &clusterName) const;

    // Stored files that could not be read.
    QList<Failure> problems() const;

    static QStringList recent();
    static Result<void> remember(const QString &typed);

private:
    HostFactory m_hostFactory;
    std::unique_ptr<const store::SiteCatalogue> m_catalogue;
};

} // namespace cloister
