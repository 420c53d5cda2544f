#include "widgets/workshop/PackDialog.h"

#include "cluster/sites/Trust.h"
#include "cluster/workshop/Packs.h"
#include "model/Workshop.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/ScriptView.h"

#include <QLineEdit>

namespace cloister {

PackDialog::PackDialog(Site site, const QString &user, QWidget *parent)
    : QDialog(parent)
    , m_site(std::move(site))
    , m_user(new QLineEdit(user))
    , m_problem(makeParagraph({}, "danger"))
{
    setObjectName("packDialog");
    setMinimumWidth(Theme::characters(88));
    QVBoxLayout *column =
        makeColumn({makeParagraph(m_site.workshop ? m_site.workshop->title : m_site.name, "heading")}, gap);
    setUpDialog(*this, m_site.workshop ? tr("Join a workshop") : tr("Open a site file"), column);
    if (m_site.workshop) {
        auto *facts = new FactList;
        facts->setFacts(workshopFacts(m_site));
        column->addWidget(facts);
    }
    const bool asksForTrust = !isTrusted(m_site);
    if (asksForTrust)
        column->addWidget(makePowers(), 1);

    QPushButton *cancel = makeCloseButton(*this, tr("Cancel"), "declinePack");
    QPushButton *proceed = makeButton(asksForTrust ? tr("Trust and connect") : tr("Connect"), "openPack", "primary");
    QWidget *userField = makeUserField();
    column->addWidget(userField);
    column->addLayout(makeRow({nullptr, cancel, proceed}));
    connect(proceed, &QPushButton::clicked, this, &PackDialog::accept);

    const bool asksForUser = lacksUser(m_site) || !user.isEmpty();
    userField->setVisible(asksForUser);
    // The name on a cluster is seldom the one on the laptop, and a room that guesses gets its one address banned.
    const auto followUser = [this, proceed, isRequired = asksForUser && m_site.workshop] {
        proceed->setEnabled(!isRequired || !m_user->text().trimmed().isEmpty());
        m_problem->hide();
    };
    connect(m_user, &QLineEdit::textChanged, this, followUser);
    followUser();
    // A stray Enter must not trust anything, and one that follows a typed name is not stray.
    const bool enterConnects = !asksForTrust || (m_site.workshop && lacksUser(m_site) && user.isEmpty());
    (enterConnects ? proceed : cancel)->setDefault(true);
    if (asksForUser)
        m_user->setFocus();
}

QWidget *PackDialog::makePowers()
{
    auto *view = new ScriptView("None", "powers", tr("What this file can do"));
    view->setScript(describePermissions(permissionsOf(m_site)));
    view->setTabChangesFocus(true);
    view->setMinimumHeight(Theme::lines(5));
    return makePanel(makeColumn(
        {makeParagraph(tr(
             "This file will be able to act as you, in the ways listed here. Continue only if you know who made it.")),
         view}));
}

QWidget *PackDialog::makeUserField()
{
    QLabel *label = makeParagraph(tr("Your user name on %1").arg(m_site.name));
    m_user->setObjectName("userName");
    m_user->setAccessibleName(label->text());
    m_user->setPlaceholderText(m_site.workshop
                                   ? tr("The name that the site gave you. It often differs from the one on your laptop")
                                   : tr("The one in your SSH settings"));
    return makePanel(makeColumn({label, m_user, m_problem}, 4));
}

void PackDialog::accept()
{
    const QString user = m_user->text().trimmed();
    const auto site = asLearner(m_site, user);
    if (!site) {
        m_problem->setText(site.error().message + u' ' + site.error().advice);
        m_problem->show();
        return;
    }
    QDialog::accept();
    emit agreed(*site, user);
}

} // namespace cloister
