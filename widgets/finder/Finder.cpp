#include "widgets/finder/Finder.h"

#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace cloister {

Finder::Finder(FromText fromText, QWidget *parent)
    : QDialog(parent)
    , m_fromText(std::move(fromText))
    , m_text(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_hint(makeLabel({}, "muted"))
{
    m_text->setObjectName("findAnything");
    m_text->setPlaceholderText(tr("Type the name of a page, job, node, folder, app or action"));
    m_text->setAccessibleName(m_text->placeholderText());
    m_text->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    m_text->installEventFilter(this);
    setRole(m_list, "matches");
    m_list->setAccessibleName(tr("Matches"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    setUpDialog(*this, tr("Go to"), makeColumn({m_text, stretched(m_list), m_hint}));
    resizeDialog(*this, {660, 420});
    connect(m_text, &QLineEdit::textChanged, this, &Finder::presentMatches);
    connect(m_text, &QLineEdit::returnPressed, this, &Finder::goToCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &Finder::goToCurrent);
}

void Finder::setKnown(const QList<Destination> &known)
{
    const Destination chosen = m_shown.value(m_list->currentIndex().row());
    m_known = known;
    presentMatches();
    // Enter must still do what was highlighted.
    const auto same = std::ranges::find_if(m_shown, [&chosen](const Destination &each) {
        return each.title == chosen.title && each.detail == chosen.detail;
    });
    if (same != m_shown.end())
        m_list->setCurrentItem(m_list->topLevelItem(int(same - m_shown.begin())));
}

bool Finder::eventFilter(QObject *watched, QEvent *event)
{
    const QList<int> listKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    if (event->type() == QEvent::KeyPress && listKeys.contains(static_cast<QKeyEvent *>(event)->key()))
        return QCoreApplication::sendEvent(m_list, event);
    return QDialog::eventFilter(watched, event);
}

void Finder::presentMatches()
{
    constexpr qsizetype most = 100;
    const QString text = m_text->text().trimmed();
    m_shown = bestMatches(m_known, text, most);
    // A job that has just this ID needs no second row.
    if (!m_shown.value(0).title.startsWith(text + u' '))
        m_shown = m_fromText(text) + m_shown;
    m_list->clear();
    for (const Destination &destination : std::as_const(m_shown)) {
        auto *row = new QTreeWidgetItem(m_list, {destination.title, destination.detail});
        row->setIcon(0, destination.icon);
        row->setForeground(1, Theme::colours().muted);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_hint->setText(m_shown.isEmpty() ? tr("Nothing matches. You can also type a job's ID or a full path.")
                                      : tr("Choose with the arrow keys, and press Enter."));
}

// Queued, so that the window has the focus back by then.
void Finder::goToCurrent()
{
    if (const int row = m_list->currentIndex().row(); row >= 0) {
        QMetaObject::invokeMethod(parent(), m_shown[row].go, Qt::QueuedConnection);
        accept();
    }
}

} // namespace cloister
