#include "widgets/tour/LessonPreview.h"

#include "base/Text.h"
#include "store/JsonFile.h"
#include "store/TourFile.h"
#include "widgets/parts/Dialogs.h"

namespace cloister {

LessonPreview::LessonPreview(QString path, QWidget *parent)
    : QDialog(parent)
    , m_path(std::move(path))
    , m_title(new ElidedLabel("heading"))
    , m_notice(new Notice)
    , m_steps(new QListWidget)
    , m_text(new LessonView)
    , m_settings(makeParagraph({}, "muted"))
    , m_try(makeButton(tr("Try it as a learner"), "tryLesson", "primary"))
{
    setRole(m_steps, "navigation");
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setAccessibleName(tr("The step's text"));
    m_text->document()->setDocumentMargin(gap);
    QLabel *advice = makeLabel(tr("Edit the file in your own editor. This shows it again after each save."), "muted");
    setUpDialog(
        *this, m_path,
        makeColumn({m_title, m_notice,
                    stretched(makeRow({stretched(m_steps), stretched(makeColumn({m_text, m_settings}), 2)}, gap)),
                    makeRow({advice, nullptr, makeCloseButton(*this, tr("Close"), "decline"), m_try})},
                   10));
    resizeDialog(*this, {960, 620});
    connect(m_steps, &QListWidget::currentRowChanged, this, &LessonPreview::presentStep);
    connect(m_try, &QPushButton::clicked, this, [this] { emit tryRequested(m_path); });
    m_nextLook.callOnTimeout(this, &LessonPreview::readIfChanged);
    m_nextLook.start(500ms);
    readIfChanged();
}

void LessonPreview::readIfChanged()
{
    const auto bytes = store::readFile(m_path, store::largestJsonFile);
    if (std::exchange(m_bytes, bytes.value_or(QByteArray())) == m_bytes)
        return;
    const auto lesson = bytes.and_then([this](const QByteArray &read) { return store::parseLesson(read, m_path); });
    m_try->setEnabled(lesson.has_value());
    m_notice->warn(lesson ? lesson->warnings.mid(0, 4).join(u'\n') : lesson.error().text());
    if (!lesson)
        return;
    const Tour before = std::exchange(m_tour, lesson->tour);
    const auto changed = std::ranges::mismatch(m_tour.steps, before.steps).in1;
    const int row = changed != m_tour.steps.end() ? int(changed - m_tour.steps.begin()) : m_steps->currentRow();
    m_title->setText(m_tour.title);
    m_steps->clear();
    for (const TourStep &step : std::as_const(m_tour.steps))
        m_steps->addItem(tr("%1. %2").arg(QString::number(m_steps->count() + 1), step.title));
    if (!m_tour.ending.isEmpty())
        m_steps->addItem(tr("The ending"));
    m_steps->setCurrentRow(std::clamp(row, 0, m_steps->count() - 1));
}

void LessonPreview::presentStep()
{
    const TourStep step = m_tour.steps.value(m_steps->currentRow(), {.text = m_tour.ending});
    const QString hint = step.hint.isEmpty() ? QString() : "\n\n---\n\n"_L1 + tr("**Hint:** %1").arg(step.hint);
    m_text->present({step.text + hint, {}, m_tour.pictures, m_tour.offersCode});
    QStringList facts{step.until.isEmpty()
                          ? tr("The learner presses Next.")
                          : tr("It waits for: %1").arg(distinct({step.until, step.file, step.value}).join(u' '))};
    if (!step.control.isEmpty())
        facts << tr("It highlights: %1").arg(step.control);
    if (!step.when.isEmpty())
        facts << tr("Only when: %1").arg(step.when.join(", "_L1));
    m_settings->setText(facts.join(u'\n'));
}

} // namespace cloister
