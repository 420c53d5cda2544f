#include "widgets/jobs/SearchableLog.h"

#include "base/Text.h"
#include "cluster/jobs/LogReading.h"

#include <QHeaderView>

namespace cloister {

SearchableLog::SearchableLog(SiteSession &session)
    : m_session(session)
    , m_sought(new QLineEdit)
    , m_matchesCase(new QCheckBox(tr("Match case")))
    , m_count(new ElidedLabel("muted"))
    , m_openFrame(new SourceButton)
    , m_back(makeButton(tr("Back to the end"), "backToEnd", "link"))
    , m_end(new LogPane(session))
    , m_hits(new KeyedModel<LogHit>([](const LogHit &hit) { return QString::number(hit.offset); },
                                    {{tr("Line"), &LogHit::line}}, this))
    , m_hitTable(new Table(m_hits, tr("Matching lines")))
    , m_place(new QPlainTextEdit)
    , m_views(new QStackedWidget)
{
    m_sought->setObjectName("searchLog");
    m_sought->setPlaceholderText(tr("Search the whole log"));
    m_sought->setAccessibleName(m_sought->placeholderText());
    m_sought->setClearButtonEnabled(true);
    m_sought->setMaxLength(200);
    QPushButton *firstError = makeButton(tr("First error"), "firstError", "link");
    m_bar = makePanel(makeRow({stretched(m_sought), m_matchesCase, firstError}));

    m_hitTable->keepNoLayout();
    m_hitTable->horizontalHeader()->hide();
    m_hitTable->setRowPadding(6);
    m_place->setObjectName("logPlace");
    m_place->setAccessibleName(tr("The log around the match"));
    m_place->setReadOnly(true);
    m_place->setTabChangesFocus(true);
    followZoom(m_place, [this] { m_place->setFont(Theme::fixedFont()); });
    m_results = new StateView(makePanel(makeColumn({stretched(m_hitTable), stretched(m_place, 3)})));
    m_views->addWidget(m_end);
    m_views->addWidget(
        makePanel(makeColumn({stretched(m_results), makeRow({stretched(m_count), m_openFrame, m_back})}, 4)));
    setLayout(makeColumn({m_bar, stretched(m_views)}, 6));
    layout()->setContentsMargins(0, 6, 0, 0);
    m_bar->hide();

    m_end->offerSourceLinks();
    connect(m_end, &LogPane::sourceClicked, this, &SearchableLog::sourceClicked);
    connect(m_openFrame, &SourceButton::chosen, this, &SearchableLog::sourceClicked);
    const auto search = [this] {
        const QString text = m_sought->text();
        if (!text.isEmpty())
            whenDone(searchLog(m_session, m_path, text,
                               m_matchesCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive, beginSearch()),
                     [this, text](const Result<QList<LogHit>> &hits) {
                         showHits(hits, tr("“%1” is not in this log").arg(text));
                     });
    };
    connect(m_sought, &QLineEdit::returnPressed, this, search);
    connect(m_matchesCase, &QCheckBox::toggled, this, search);
    connect(m_sought, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (text.isEmpty())
            showEnd();
    });
    connect(firstError, &QPushButton::clicked, this, [this] {
        whenDone(findFirstError(m_session, m_path, beginSearch()), [this](const Result<QList<LogHit>> &hits) {
            showHits(hits, tr("Nothing in this log looks like an error"));
            m_count->setText(hits && !hits->isEmpty() ? tr("The first line that looks like an error") : QString());
        });
    });
    connect(m_back, &QPushButton::clicked, this, &SearchableLog::showEnd);
    connect(m_hitTable, &Table::selectedKeysChanged, this, [this] {
        if (const QStringList keys = m_hitTable->selectedKeys(); !keys.isEmpty())
            launch(showPlace(keys.first().toLongLong()));
    });
    addAction(tr("Search"), QKeySequence::Find, m_sought, qOverload<>(&QWidget::setFocus))
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void SearchableLog::showLog(const QString &path, bool follow)
{
    setPath(path);
    m_end->showLog(path, follow);
}

void SearchableLog::showMessage(const StateView::Message &message)
{
    setPath({});
    m_end->showMessage(message);
}

void SearchableLog::setPath(const QString &path)
{
    if (std::exchange(m_path, path) != path) {
        m_sought->clear();
        showEnd();
    }
    m_bar->setHidden(path.isEmpty());
}

void SearchableLog::showEnd()
{
    m_search.reset();
    m_reading.reset();
    m_views->setCurrentWidget(m_end);
}

QObject *SearchableLog::beginSearch()
{
    m_reading.reset();
    m_search = std::make_unique<QObject>();
    m_hits->setRows({});
    m_place->clear();
    m_count->clear();
    m_openFrame->hide();
    m_results->showMessage({.icon = "wait", .title = tr("Searching…")});
    m_views->setCurrentIndex(1);
    return m_search.get();
}

void SearchableLog::showHits(const Result<QList<LogHit>> &hits, const QString &ifNone)
{
    if (!hits) {
        m_results->showFailure(hits.error());
    } else if (hits->isEmpty()) {
        m_results->showMessage({.icon = "search", .title = ifNone});
    } else {
        m_count->setText((hits->size() < LogHit::mostListed
                              ? tr("%n matching line(s)", nullptr, int(hits->size()))
                              : tr("The first %n matching line(s)", nullptr, int(hits->size()))));
        m_hits->setRows(*hits);
        m_hitTable->setVisible(hits->size() > 1);
        m_results->showContent();
        m_hitTable->selectKey(QString::number(hits->first().offset));
    }
}

Task<> SearchableLog::showPlace(Bytes offset)
{
    m_reading = std::make_unique<QObject>();
    m_openFrame->hide();
    const auto text = co_await readAround(m_session, m_path, offset, m_reading.get());
    if (!text) {
        m_results->showFailure(text.error());
        co_return;
    }
    m_place->setPlainText(text->first + text->second);
    m_openFrame->present(ownFrameAtStart(text->second));
    QTextEdit::ExtraSelection line{QTextCursor(m_place->document()), {}};
    line.cursor.setPosition(int(text->first.size()));
    line.format.setBackground(Theme::colours().warningTint);
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_place->setExtraSelections({line});
    m_place->setTextCursor(line.cursor);
    m_place->centerCursor();
}

} // namespace cloister
