#pragma once

#include "demo/LineShell.h"

namespace cloister::demo {

// The terminal of the simulated POD, with a Poplar SDK enabled.
class PodShell : public LineShell
{
public:
    using LineShell::LineShell;

    void start() override;

private:
    QString hostName() const override;
    void execute(const QStringList &words) override;
    QString answerLine(const QStringList &words) const;
    QString poprun(const QStringList &arguments) const;
};

} // namespace cloister::demo
