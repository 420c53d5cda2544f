#include "widgets/help/HelpWindow.h"

#include "base/Text.h"
#include "widgets/help/HelpTexts.h"
#include "widgets/help/ManualView.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/GlossaryLabel.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>

namespace cloister {

namespace {

void openHelp(QMainWindow &window, const QString &topic)
{
    auto *help = window.findChild<HelpWindow *>(Qt::FindDirectChildrenOnly);
    if (!help)
        help = new HelpWindow(*window.menuBar(), &window);
    help->showTopic(topic);
    help->raise();
    help->activateWindow();
}

void explainFocus(QMainWindow &window)
{
    for (QWidget *widget = window.focusWidget(); widget; widget = widget->parentWidget()) {
        if (showMeaning(*widget))
            return;
    }
    openHelp(window, "glossary");
}

} // namespace

HelpWindow::HelpWindow(const QMenuBar &menus, QWidget *parent)
    : QDialog(parent)
    , m_menus(menus)
    , m_topics(new QListWidget)
    , m_view(new ManualView)
{
    setWindowTitle(tr("Cloister Help"));
    resizeDialog(*this, {1040, 640});
    setRole(m_topics, "navigation");
    m_topics->setObjectName("helpTopics");
    m_topics->setAccessibleName(tr("Topics"));
    m_topics->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidthInCharacters(m_topics, 28);
    m_topics->ensurePolished();
    QList<ManualPage> pages = manualPages();
    const QString reference = pages.constLast().section;
    pages << ManualPage{tr("Glossary"), "glossary", reference} << ManualPage{tr("Keys"), "keys", reference};
    QString heading;
    for (const auto &[title, topic, section] : std::as_const(pages)) {
        if (std::exchange(heading, section) != section)
            (new QListWidgetItem(section.toUpper(), m_topics))->setFlags(Qt::NoItemFlags);
        (new QListWidgetItem(title, m_topics))->setData(Qt::UserRole, topic);
    }

    auto *search = new QLineEdit;
    search->setObjectName("filter");
    search->setPlaceholderText(tr("Find on this page"));
    search->setAccessibleName(search->placeholderText());
    QLabel *notFound = makeLabel({}, "warning");
    QPushButton *closeButton = makeCloseButton(*this, tr("Close"), "closeHelp");
    closeButton->setAutoDefault(false);
    setLayout(makeRow({m_topics, makeColumn({m_view, makeRow({search, notFound, nullptr, closeButton})})}, gap));
    layout()->setContentsMargins(gap, gap, gap, gap);

    const auto findNext = [this, search, notFound] {
        notFound->setText(search->text().isEmpty() || m_view->findWords(search->text()) ? QString()
                                                                                        : tr("Not on this page"));
    };
    connect(search, &QLineEdit::returnPressed, this, findNext);
    connect(search, &QLineEdit::textEdited, this, [this, findNext] {
        m_view->moveCursor(QTextCursor::Start);
        findNext();
    });
    addAction(tr("Find"), QKeySequence::Find, search, qOverload<>(&QWidget::setFocus));
    addAction(tr("Close"), QKeySequence::Close, this, &QDialog::reject);
    connect(m_view, &ManualView::pageOpened, this, &HelpWindow::select);
    connect(m_topics, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem *item) { showTopic(item->data(Qt::UserRole).toString()); });
}

void HelpWindow::showTopic(const QString &topic)
{
    select(topic);
    // First, since pictures are made to fit.
    show();
    if (topic == u"glossary")
        m_view->showText(glossaryText());
    else if (topic == u"keys")
        m_view->showText(keysText(m_menus));
    else
        m_view->openPage(QUrl(topic));
}

void HelpWindow::select(const QString &topic)
{
    const QSignalBlocker blocker(m_topics);
    for (int row = 0; row < m_topics->count(); ++row) {
        if (m_topics->item(row)->data(Qt::UserRole) == topic)
            m_topics->setCurrentRow(row);
    }
}

void addHelpActions(QMenu &menu, QMainWindow &window)
{
    menu.addAction(Tr::tr("&Manual"), QKeySequence::HelpContents, &window, [&window] { openHelp(window, "start.md"); });
    menu.addAction(Tr::tr("&Glossary"), &window, [&window] { openHelp(window, "glossary"); });
    menu.addAction(Tr::tr("&What does this mean?"), QKeySequence::WhatsThis, &window,
                   [&window] { explainFocus(window); });
    menu.addAction(Tr::tr("&Keys"), &window, [&window] { openHelp(window, "keys"); });
    menu.addSeparator();
}

} // namespace cloister
