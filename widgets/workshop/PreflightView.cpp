#include "widgets/workshop/PreflightView.h"

#include "base/Text.h"
#include "widgets/login/LoginTerminalDialog.h"
#include "widgets/parts/Dialogs.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QRegularExpression>

namespace cloister {

namespace {

QString trainerContact(const Site &site)
{
    return site.workshop ? site.workshop->contact : QString();
}

// A contact is free text, such as "Grace <grace@example.org>" or a chat channel.
QString mailAddressIn(const QString &contact)
{
    static const QRegularExpression address(R"([\w.+-]+@[\w-]+(\.[\w-]+)+)");
    return address.match(contact).captured();
}

QIcon verdictIcon(Finding::Verdict verdict)
{
    if (verdict == Finding::Verdict::Works)
        return themedIcon("check", &Colours::good);
    if (verdict == Finding::Verdict::Fails)
        return themedIcon("warning", &Colours::danger);
    return themedIcon(verdict == Finding::Verdict::Hidden ? u"not-yet"_s : u"info"_s);
}

} // namespace

class PreflightView::StepRow : public QWidget
{
public:
    StepRow()
    {
        setWidthInCharacters(m_title, 15);
        QHBoxLayout *row = makeRow({m_icon, m_title, stretched(makeColumn({m_text, m_advice}, 2))}, 10);
        m_text->setAlignment(Qt::AlignTop);
        row->setAlignment(m_icon, Qt::AlignTop);
        row->setAlignment(m_title, Qt::AlignTop);
        setLayout(row);
    }

    void present(const PreflightStep &step)
    {
        const QStringList verdicts{PreflightView::tr("Works"), PreflightView::tr("Fails"), PreflightView::tr("Unknown"),
                                   PreflightView::tr("Not needed")};
        m_icon->setIcon(verdictIcon(step.verdict));
        m_icon->setAccessibleName(verdicts[qToUnderlying(step.verdict)]);
        m_icon->setToolTip(m_icon->accessibleName());
        m_title->setText(step.title());
        m_text->setText(step.text);
        setRole(m_text, step.fails() ? "strong" : "");
        m_advice->setText(step.advice);
        m_advice->setHidden(step.advice.isEmpty());
    }

private:
    IconView *m_icon = new IconView(16);
    QLabel *m_title = makeLabel({}, "strong");
    QLabel *m_text = makeParagraph();
    QLabel *m_advice = makeParagraph();
};

PreflightView::PreflightView()
    : m_icon(new IconView(32))
    , m_verdict(makeParagraph({}, "heading"))
    , m_next(makeParagraph({}, "muted"))
    , m_rows(makeColumn({nullptr}, 14))
    , m_notice(new Notice)
    , m_again(makeButton(tr("Check again"), "checkAgain"))
    , m_terminal(makeButton(tr("Log in on a terminal…"), "preflightTerminal", "primary"))
    , m_copy(makeButton(tr("Copy result"), "copyPreflight"))
    , m_save(makeButton(tr("Save…"), "savePreflight"))
    , m_mail(makeButton(tr("E-mail the trainer…"), "mailPreflight"))
{
    m_verdict->setObjectName("preflightVerdict");
    QHBoxLayout *header = makeRow({m_icon, stretched(makeColumn({m_verdict, m_next}, 2))}, gap);
    QFrame *steps = makeCard(makeColumn({makeScrolling(m_rows.layout())}));
    setLayout(makeColumn({header, stretched(steps), m_notice, makeActions()}, gap));
    present();
}

QLayout *PreflightView::makeActions()
{
    connect(m_again, &QPushButton::clicked, this, &PreflightView::checkRequested);
    connect(m_terminal, &QPushButton::clicked, this, [this] { (new LoginTerminalDialog(m_site, this))->open(); });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_preflight->report().text());
        m_notice->inform(tr("The result is on the clipboard."));
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        const PreflightReport &report = m_preflight->report();
        // A trainer gets thirty of these.
        const QString name = QString(report.user).remove(QRegularExpression(R"([^\w.-])"));
        saveAs(this, u"preflight-%1.txt"_s.arg(name), report.text().toUtf8(), m_notice);
    });
    connect(m_mail, &QPushButton::clicked, this, &PreflightView::sendByMail);
    return makeRow({m_again, m_terminal, nullptr, m_copy, m_save, m_mail});
}

void PreflightView::check(Cluster &cluster)
{
    m_site = cluster.site();
    m_notice->hide();
    m_preflight = std::make_unique<Preflight>(cluster);
    connect(m_preflight.get(), &Preflight::progressed, this, &PreflightView::present);
    present();
    m_preflight->start(m_prompts.prompterFor(cluster));
}

void PreflightView::stop()
{
    m_preflight.reset();
    present();
}

void PreflightView::present()
{
    const PreflightReport report = m_preflight ? m_preflight->report() : PreflightReport();
    m_rows.show(report.steps, &StepRow::present);
    for (QPushButton *button : {m_copy, m_save, m_mail})
        button->setEnabled(isFinished());
    m_again->setEnabled(isFinished() || !m_preflight);
    m_mail->setHidden(mailAddressIn(trainerContact(m_site)).isEmpty());
    m_terminal->setHidden(!isFinished() || std::ranges::none_of(report.steps, &PreflightStep::needsTerminal));
    if (isFinished()) {
        presentVerdict(report);
        emit finished();
        return;
    }
    m_icon->setIcon(themedIcon("wait", &Colours::faint));
    m_verdict->setText(m_preflight ? tr("Checking…") : tr("Not checked yet"));
    m_next->setText(tr("This changes nothing on the cluster, and works before the reservation begins."));
}

void PreflightView::presentVerdict(const PreflightReport &report)
{
    const bool isReady = report.isReady();
    const bool hasGaps = std::ranges::count(report.steps, Finding::Verdict::Hidden, &PreflightStep::verdict) > 0;
    m_icon->setIcon(verdictIcon(isReady ? Finding::Verdict::Works : Finding::Verdict::Fails));
    if (isReady)
        m_verdict->setText(hasGaps ? tr("You are ready, as far as could be checked") : tr("You are ready"));
    else
        m_verdict->setText(tr("You are not ready yet"));
    const QString contact = trainerContact(m_site);
    m_next->setText(contact.isEmpty()
                        ? tr("The result holds no password or code, so you can send it to anyone who helps.")
                        : tr("Send the result to %1. It holds no password or code.").arg(contact));
}

void PreflightView::sendByMail() const
{
    const PreflightReport &report = m_preflight->report();
    const auto encoded = [](QString text) {
        return QString::fromLatin1(QUrl::toPercentEncoding(text.replace(u'\n', "\r\n"_L1)));
    };
    const QUrl mail(u"mailto:%1?subject=%2&body=%3"_s.arg(
        mailAddressIn(trainerContact(m_site)), encoded(report.headline().simplified()), encoded(report.text())));
    if (QDesktopServices::openUrl(mail))
        m_notice->inform(tr("The result is in a new message in your e-mail program. If none opened, copy it."));
    else
        m_notice->warn(tr("No e-mail program could be opened. Copy the result, and send it yourself."));
}

} // namespace cloister
