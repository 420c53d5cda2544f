#pragma once

#include "model/Site.h"

#include <QDialog>

namespace cloister {

// A LoginTerminal. Closing it hangs up.
class LoginTerminalDialog : public QDialog
{
    Q_OBJECT

public:
    LoginTerminalDialog(const Site &site, QWidget *parent);
};

} // namespace cloister
