#include "widgets/jobs/StartComparison.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"

#include <utility>

namespace cloister {

StartComparison::StartComparison(Cluster &cluster, std::function<JobForm()> form)
    : m_cluster(cluster)
    , m_form(std::move(form))
    , m_compare(makeButton({}, "compareStarts", "link"))
{
    setLayout(makeColumn({makeRow({m_compare, nullptr})}, 2));
    connect(m_compare, &QPushButton::clicked, this, [this] { launch(compare()); });
    reset();
}

void StartComparison::reset()
{
    m_question.reset();
    m_compare->setText(tr("Where would it start soonest?"));
    if (m_answers) {
        m_answers->hide();
        std::exchange(m_answers, nullptr)->deleteLater();
    }
}

Task<> StartComparison::compare()
{
    reset();
    m_compare->setText(tr("Asking Slurm…"));
    m_question = std::make_unique<QObject>();
    const auto estimates = co_await compareStarts(m_cluster, m_form(), m_cluster.choices(), m_question.get());

    m_compare->setText(tr("Ask again"));
    QVBoxLayout *column = makeColumn({}, 4);
    for (const StartEstimate &estimate : estimates) {
        QPushButton *button = makeButton(withoutMnemonics(estimate.text()), "start-"_L1 + estimate.partition, "option");
        button->setEnabled(estimate.wait.has_value());
        button->setToolTip(estimate.wait ? QString() : plainToolTip(estimate.wait.error().text()));
        connect(button, &QPushButton::clicked, this,
                [this, partition = estimate.partition] { emit chosen(partition); });
        column->addWidget(button);
    }
    column->addWidget(makeParagraph(estimates.isEmpty() ? tr("No partition can run this request. Try asking for less.")
                                                        : tr("Slurm's estimates. Jobs often start sooner."),
                                    "muted"));
    m_answers = makePanel(column);
    layout()->addWidget(m_answers);
}

} // namespace cloister
