#pragma once

#include <QHash>
#include <QStringView>

#include <array>

namespace cloister::slurm {

// Most of a cluster's nodes and jobs differ in a few fields only. This reads each set of the other fields once,
// and the values that come of it share their texts in memory. The fields must outlive it.
template<typename T, size_t fieldCount>
class ParseCache
{
public:
    using Fields = std::array<QStringView, fieldCount>;

    template<typename Read>
    T find(const Fields &fields, const Read &read)
    {
        // Neighbours are the likeliest to be alike.
        if (m_last == m_known.end() || m_last.key().fields != fields)
            m_last = m_known.find({fields});
        if (m_last == m_known.end())
            m_last = m_known.insert({fields}, read(fields));
        return *m_last;
    }

private:
    struct Key
    {
        Fields fields;

        bool operator==(const Key &) const = default;
        friend size_t qHash(const Key &key, size_t seed)
        {
            return qHashRange(key.fields.begin(), key.fields.end(), seed);
        }
    };

    QHash<Key, T> m_known;
    typename QHash<Key, T>::iterator m_last = m_known.end();
};

} // namespace cloister::slurm
