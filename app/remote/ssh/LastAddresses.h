#pragma once

#include <QHash>
#include <QMutex>

namespace cloister {

// The address at which each name last answered. Where a name stands for several login nodes, this leads a later login
// back to the one that holds what the user left running.
class LastAddresses
{
public:
    static LastAddresses &instance();

    // As the bytes of a sockaddr. Empty for a name that has not answered yet.
    QByteArray of(const QString &name) const;
    void remember(const QString &name, const QByteArray &address);

private:
    mutable QMutex m_mutex;
    QHash<QString, QByteArray> m_addresses;
};

} // namespace cloister
