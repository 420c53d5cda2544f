#pragma once

#include "widgets/window/MainWindow.h"

namespace cloister {

bool wouldAskToLeave(const Dashboard &dashboard);

// Shows each site where work would be left behind or lost, in turn, asks about it and offers to release its jobs.
// Calls `agreed` once all may go, which may be at once.
void askToLeave(MainWindow &window, MainWindow::Dashboards unasked, const std::function<void()> &agreed);

} // namespace cloister
