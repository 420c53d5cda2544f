#pragma once

#include <QHash>
#include <QStringView>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>

namespace cloister::slurm {

// Most of a cluster's nodes and jobs differ in a few fields only. This reads each set of the other fields once,
// and the values that come of it share their texts in memory.
template<typename T, size_t fieldCount>
class ParseCache
{
public:
    using Fields = std::array<QStringView, fieldCount>;

    template<typename Read>
    T find(const Fields &fields, const Read &read)
    {
        // Neighbours are the likeliest to be alike.
        if (m_last && m_last->first.fields == fields)
            return m_last->second;
        // Where nearly all differ, a larger table would cost more than it saves.
        constexpr qsizetype mostKnown = 4096;
        if (m_known.size() >= mostKnown)
            m_known.clear();
        auto known = m_known.find({fields});
        if (known == m_known.end())
            known = m_known.insert(keptCopyOf(fields), read(fields));
        return m_last.emplace(known.key(), *known).second;
    }

private:
    struct Key
    {
        Fields fields;
        QString text; // What a stored key's fields point into

        bool operator==(const Key &other) const { return fields == other.fields; }
        friend size_t qHash(const Key &key, size_t seed)
        {
            return qHashRange(key.fields.begin(), key.fields.end(), seed);
        }
    };

    static Key keptCopyOf(const Fields &fields)
    {
        Key key;
        key.text.reserve(std::transform_reduce(fields.begin(), fields.end(), qsizetype(0), std::plus(),
                                               std::mem_fn(&QStringView::size)));
        std::ranges::transform(fields, key.fields.begin(), [&key](QStringView field) {
            return QStringView(key.text.append(field)).last(field.size());
        });
        return key;
    }

    QHash<Key, T> m_known;
    std::optional<std::pair<Key, T>> m_last;
};

} // namespace cloister::slurm
