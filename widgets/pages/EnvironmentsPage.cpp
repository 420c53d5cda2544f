#include "widgets/pages/EnvironmentsPage.h"

#include "model/Text.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

namespace cloister {

namespace {

QList<KeyedModel<Environment>::Column> environmentColumns()
{
    return {{Tr::tr("Name"), &Environment::name},
            {Tr::tr("Python"), &Environment::python},
            {Tr::tr("Architecture"), &Environment::arch},
            {Tr::tr("Packages"), [](const Environment &item) { return QString::number(item.packageCount); }},
            {Tr::tr("Folder"), &Environment::prefix}};
}

} // namespace

EnvironmentsPage::EnvironmentsPage(Cluster &cluster)
    : Page(cluster, tr("Environments"))
    , m_model(new KeyedModel<Environment>(&Environment::prefix, environmentColumns(), this))
    , m_table(new Table(m_model, tr("Environments")))
    , m_use(makeButton(tr("Use in a job"), "useEnvironment"))
    , m_state(new StateView(makePanel(makeColumn({m_table, makeRow({nullptr, m_use})}))))
{
    setContent(makeColumn({m_state}));
    m_use->setEnabled(false);
    connect(m_table, &Table::selectedKeysChanged, this,
            [this] { m_use->setEnabled(!m_table->selectedKeys().isEmpty()); });
    connect(m_use, &QPushButton::clicked, this, [this] { emit jobRequested(m_table->selectedKeys().value(0)); });
    connect(m_state, &StateView::actionClicked, this, [this] { emit pageRequested("env-wizard"); });
    setFeeds({&cluster.environments()});
}

void EnvironmentsPage::present()
{
    m_model->setRows(cluster().environments().value());
    m_state->follow(cluster().environments(), !m_model->rows().isEmpty(),
                    {"environments", tr("No conda environments yet"),
                     tr("An environment holds a Python and your packages, apart from everything else."),
                     tr("New environment")});
}

} // namespace cloister
