#pragma once

#include <QString>

namespace cloister::os {

// The user's own on this computer, as the system has it.
struct Account
{
    uint id = 0;
    QString name;
    QString home;
};

Account account();

} // namespace cloister::os
