#pragma once

#include "model/Login.h"

#include <QSize>

namespace cloister {

class Sites;

struct WindowRequest
{
    QString site;
    QString page;
    QString screenshot;
    QSize size;
    Prompter unattendedPrompter; // For a screenshot, where nobody is at the window
};

// What --page takes.
QStringList pageNames();

// Runs the window until it closes, or until the screenshot is saved.
Result<void> launchWindow(const Sites &sites, const WindowRequest &request);

} // namespace cloister
