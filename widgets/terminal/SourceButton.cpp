#include "widgets/terminal/SourceButton.h"

#include "widgets/parts/Controls.h"

namespace cloister {

SourceButton::SourceButton()
{
    setObjectName("openTraceback");
    setAutoDefault(true);
    setRole(this, "link");
    hide();
    connect(this, &QPushButton::clicked, this, [this] { emit chosen(m_link); });
}

void SourceButton::present(const std::optional<SourceLink> &link)
{
    m_link = link.value_or(SourceLink());
    setText(withoutMnemonics(
        tr("Open %1 at line %2").arg(m_link.path.section(u'/', -1).left(40), QString::number(m_link.line))));
    setVisible(link.has_value());
}

} // namespace cloister
