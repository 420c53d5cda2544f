#pragma once

#include "model/SourceLinks.h"

#include <QPushButton>

namespace cloister {

// Leads from a traceback to the line of code that failed. It is hidden while there is none.
class SourceButton : public QPushButton
{
    Q_OBJECT

public:
    SourceButton();

    void present(const std::optional<SourceLink> &link);

signals:
    void chosen(const cloister::SourceLink &link);

private:
    SourceLink m_link;
};

} // namespace cloister
