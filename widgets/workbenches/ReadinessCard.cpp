#include "widgets/workbenches/ReadinessCard.h"

#include "base/Text.h"

namespace cloister {

using kube::Readiness;
using Outcome = kube::Step::Outcome;

ReadinessCard::ReadinessCard()
    : m_name(makeLabel({}, "heading"))
    , m_verdict(makeParagraph())
    , m_makeProfile(makeButton(tr("Make a profile…"), "mendProfile"))
{
    setRole(this, "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QVBoxLayout *column = makeColumn({makeColumn({m_name, m_verdict}, 2)}, 10);
    for (int stage = Readiness::Discovery; stage <= Readiness::Image; ++stage) {
        const Line line{new IconView(16), new GlossaryLabel, makeParagraph()};
        line.title->setWordWrap(true);
        QVBoxLayout *words = makeColumn({line.title, line.finding}, 1);
        if (stage == Readiness::Profile)
            words->addWidget(m_makeProfile, 0, Qt::AlignLeft);
        QHBoxLayout *row = makeRow({line.icon, words});
        row->setAlignment(line.icon, Qt::AlignTop);
        column->addLayout(row);
        m_lines << line;
    }
    column->addStretch();
    column->setContentsMargins(16, gap, 16, gap);
    setLayout(column);
    connect(m_makeProfile, &QPushButton::clicked, this, [this] { emit profileWanted(m_resource); });
}

void ReadinessCard::present(const Readiness &readiness, bool canMakeProfile)
{
    const auto first = readiness.firstMissing();
    const bool isFaulty = first && !readiness.isAbsent;
    m_resource = readiness.vendor.resource;
    m_name->setText(readiness.vendor.name);
    m_verdict->setText(readiness.verdict());
    setRole(m_verdict, isFaulty ? "warning" : "muted");
    m_makeProfile->setVisible(canMakeProfile && first == Readiness::Profile);

    for (int stage = 0; stage < m_lines.size(); ++stage) {
        const kube::Step &step = readiness.steps[stage];
        const Line &line = m_lines[stage];
        const bool isFirst = first == stage;
        if (step.outcome == Outcome::Passed)
            line.icon->setIcon(themedIcon("check", &Colours::good));
        else if (step.outcome == Outcome::Unknown)
            line.icon->setIcon(themedIcon("info"));
        else
            line.icon->setIcon(isFirst && isFaulty ? themedIcon("warning", &Colours::warning) : themedIcon("close"));
        line.title->present((step.outcome == Outcome::Unknown ? tr("%1. %2: not known") : u"%1. %2"_s)
                                .arg(QString::number(stage + 1), step.title),
                            termFor(step.title == readiness.vendor.operatorName ? u"Operator"_s : step.title));
        line.finding->setText(isFirst ? step.finding + u'\n' + step.fix : step.finding);
        setRole(line.finding, isFirst && isFaulty ? "warning" : "muted");
    }
}

} // namespace cloister
