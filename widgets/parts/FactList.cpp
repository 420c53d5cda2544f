#include "widgets/parts/FactList.h"

#include "widgets/parts/Controls.h"
#include "widgets/parts/GlossaryLabel.h"

#include <QGridLayout>

namespace cloister {

FactList::FactList()
    : m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(gap);
    m_grid->setVerticalSpacing(6);
    m_grid->setColumnStretch(1, 1);
    m_grid->setAlignment(Qt::AlignTop);
}

void FactList::setFacts(Facts facts)
{
    facts.removeIf([](const auto &fact) { return fact.second.isEmpty(); });
    while (m_rows.size() > facts.size()) {
        const auto [name, value] = m_rows.takeLast();
        delete name;
        delete value;
    }
    while (m_rows.size() < facts.size()) {
        const int row = static_cast<int>(m_rows.size());
        const auto [name, value] = m_rows.emplace_back(new GlossaryLabel("muted"), makeParagraph());
        name->setAlignment(Qt::AlignTop);
        value->setAlignment(Qt::AlignTop);
        m_grid->addWidget(name, row, 0);
        m_grid->addWidget(value, row, 1);
    }
    for (qsizetype i = 0; i < facts.size(); ++i) {
        // "State" needs no explaining, but "Drained" does.
        const std::optional<Term> named = termFor(facts[i].first);
        m_rows[i].first->present(facts[i].first, named ? named : termFor(facts[i].second));
        m_rows[i].second->setText(facts[i].second);
    }
}

} // namespace cloister
