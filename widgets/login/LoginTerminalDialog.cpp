#include "widgets/login/LoginTerminalDialog.h"

#include "base/Text.h"
#include "cluster/terminal/LoginTerminal.h"
#include "widgets/login/PromptQueue.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/terminal/TerminalView.h"

namespace cloister {

LoginTerminalDialog::LoginTerminalDialog(const Site &site, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Terminal on %1").arg(site.name));
    setSizeGripEnabled(true);
    resizeDialog(*this, {960, 660});

    auto *view = new TerminalView;
    QPushButton *close = makeCloseButton(*this, tr("Close"), "closeLoginTerminal");
    close->setAutoDefault(false);
    QLabel *hint = makeParagraph(tr("Do what the site asks, such as change your password or scan a QR code. Then "
                                    "close this and connect again."),
                                 "muted");
    QHBoxLayout *footer = makeRow({stretched(hint), close});
    QVBoxLayout *column = makeColumn({view, footer});
    column->setContentsMargins(gap, gap, gap, gap);
    setLayout(column);

    auto *terminal = new LoginTerminal(this);
    connect(view, &TerminalView::typed, terminal, &LoginTerminal::write);
    connect(view, &TerminalView::gridResized, terminal, &LoginTerminal::resize);
    connect(terminal, &LoginTerminal::output, view, &TerminalView::feed);
    connect(terminal, &LoginTerminal::ended, view, [view](const QString &how) {
        view->finish();
        view->feed("\r\n" + withoutControls(how).replace(u'\n', "\r\n"_L1).toUtf8());
    });
    auto *prompts = new PromptQueue(this);
    terminal->start(site, prompts->prompterFor(site.name, terminal->connection()));
    view->setFocus();
}

} // namespace cloister
