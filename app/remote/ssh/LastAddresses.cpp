#include "remote/ssh/LastAddresses.h"

namespace cloister {

LastAddresses &LastAddresses::instance()
{
    static LastAddresses addresses;
    return addresses;
}

QByteArray LastAddresses::of(const QString &name) const
{
    const QMutexLocker lock(&m_mutex);
    return m_addresses.value(name);
}

void LastAddresses::remember(const QString &name, const QByteArray &address)
{
    const QMutexLocker lock(&m_mutex);
    m_addresses.insert(name, address);
}

} // namespace cloister
