#include "widgets/pages/WelcomePage.h"

#include "model/Text.h"

#include <QLineEdit>
#include <QProgressBar>

namespace cloister {

WelcomePage::WelcomePage(const Sites &sites)
    : m_host(new QLineEdit)
    , m_recent(makeRow({}, 4))
    , m_notice(new Notice)
    , m_progressText(makeLabel())
{
    m_host->setObjectName("host");
    m_host->setAccessibleName(tr("Your login"));
    m_host->setPlaceholderText(tr("user@host, or an alias from ~/.ssh/config"));
    m_host->setMinimumHeight(30);
    QPushButton *connectButton = makeButton(tr("Connect"), "connect", "primary");
    connectButton->setEnabled(false);
    connect(m_host, &QLineEdit::textChanged, this,
            [connectButton](const QString &text) { connectButton->setEnabled(!text.trimmed().isEmpty()); });
    connect(m_host, &QLineEdit::returnPressed, connectButton, &QPushButton::click);
    connect(connectButton, &QPushButton::clicked, this, [this] { emit chosen(m_host->text().trimmed()); });
    QFrame *login =
        makeCard(makeColumn({makeLabel(tr("Connect to your cluster"), "heading"),
                             makeParagraph(tr("Your SSH login is all it takes. Nothing is installed there."), "muted"),
                             makeRow({m_host, connectButton}), m_recent}));
    m_choices = makePanel(makeColumn({login, makeSiteChoices(sites)}, gap));

    auto *busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setTextVisible(false);
    QPushButton *cancel = makeButton(tr("Cancel"), "cancelConnecting");
    connect(cancel, &QPushButton::clicked, this, &WelcomePage::cancelled);
    m_progress = makeCard(makeRow({makeColumn({m_progressText, busy}), cancel}, 16));

    auto *logo = new IconView(56);
    logo->setIcon(themedIcon("cloister"));
    QHBoxLayout *heading = makeRow(
        {logo,
         makeColumn({makeLabel(tr("Cloister"), "figure"),
                     makeLabel(tr("What is free, what your jobs are doing, and how much room is left."), "muted")},
                    0),
         nullptr},
        16);
    QWidget *centre = makePanel(makeColumn({heading, m_notice, m_progress, m_choices}, 16));
    centre->setFixedWidth(fontMetrics().averageCharWidth() * 112);
    setLayout(makeColumn({makeScrolling(makeColumn({nullptr, makeRow({nullptr, centre, nullptr}), nullptr}))}));
    showChoices(sites.problems().isEmpty() ? std::nullopt : std::optional(sites.problems().constFirst()));
}

void WelcomePage::showChoices(const std::optional<Failure> &failure)
{
    m_notice->showFailure(failure);
    m_progress->hide();
    m_choices->setEnabled(true);
    listRecent();
    m_host->setFocus();
}

void WelcomePage::showConnecting(const QString &name)
{
    m_notice->hide();
    m_progressText->setText(tr("Connecting to %1…").arg(name));
    m_progress->show();
    m_choices->setEnabled(false);
}

QPushButton *WelcomePage::makeChoice(const QString &objectName, const QString &icon, const QString &title,
                                     const QString &text)
{
    QPushButton *button = makeButton({}, objectName, "choice");
    auto *picture = new IconView(22);
    picture->setIcon(themedIcon(icon, &Colours::accent));
    QLabel *description = makeLabel(text, "muted");
    description->setWordWrap(true);
    button->setLayout(makeColumn({makeRow({picture, makeLabel(title, "heading"), nullptr}), description, nullptr}, 6));
    button->layout()->setContentsMargins(16, gap, 16, gap);
    button->setMinimumHeight(fontMetrics().height() * 4 + 44);
    button->setAccessibleName(title);
    button->setAccessibleDescription(text);
    return button;
}

QLayout *WelcomePage::makeSiteChoices(const Sites &sites)
{
    auto *grid = new QGridLayout;
    grid->setSpacing(gap);
    const auto place = [grid](QWidget *choice) { grid->addWidget(choice, grid->count() / 3, grid->count() % 3); };
    QList<Site> listed = sites.listed();
    std::ranges::stable_partition(listed, &Site::isSimulated);
    for (const Site &site : std::as_const(listed)) {
        QPushButton *choice =
            makeChoice(site.id, site.isSimulated() ? u"play"_s : u"nodes"_s, site.name, site.description);
        connect(choice, &QPushButton::clicked, this, [this, site] { offerLogin(site); });
        place(choice);
    }
    QPushButton *local =
        makeChoice("local", "terminal", tr("This machine"), tr("You are already on a login or visualisation node."));
    connect(local, &QPushButton::clicked, this, [this] { emit chosen("local"); });
    place(local);
    return grid;
}

// The name on a cluster is seldom the one on the laptop, and sites ban addresses that guess.
void WelcomePage::offerLogin(const Site &site)
{
    if (site.access != Site::Access::Ssh || site.destination.contains(u'@')) {
        emit chosen(site.id);
        return;
    }
    const QString placeholder = tr("USER");
    m_host->setText(placeholder + u'@' + site.id);
    m_host->setSelection(0, int(placeholder.size()));
    m_host->setFocus();
    m_notice->inform(tr("Type your user name on %1, then press Enter.").arg(site.name));
}

void WelcomePage::listRecent()
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)}) {
        if (item->widget())
            item->widget()->deleteLater();
    }
    const QStringList recent = Sites::recent().mid(0, 3);
    if (recent.isEmpty())
        return;
    m_recent->addWidget(makeLabel(tr("Recent:"), "muted"));
    for (const QString &site : recent) {
        QPushButton *link =
            makeButton(withoutMnemonics(fontMetrics().elidedText(site, Qt::ElideMiddle, 190)), "recent", "link");
        connect(link, &QPushButton::clicked, this, [this, site] { emit chosen(site); });
        m_recent->addWidget(link);
    }
    m_recent->addStretch();
}

} // namespace cloister
