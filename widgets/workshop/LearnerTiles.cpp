#include "widgets/workshop/LearnerTiles.h"

#include "widgets/parts/Controls.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cloister {

namespace {

QColor tintFor(Attendee::State state)
{
    return state == Attendee::State::Failed ? Theme::colours().dangerTint : Theme::colours().warningTint;
}

} // namespace

class LearnerTiles::Painter : public QStyledItemDelegate
{
public:
    explicit Painter(LearnerTiles &tiles)
        : QStyledItemDelegate(&tiles)
        , m_tiles(tiles)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex & /*index*/) const override
    {
        return m_tiles.gridSize();
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Attendee learner = m_tiles.m_learners.value(index.row());
        const Colours &colours = Theme::colours();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const int spacing = Theme::scaled(6);
        const QRect tile = option.rect.adjusted(1, 1, 1 - spacing, 1 - spacing);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(isSelected ? colours.accent : colours.border, isSelected ? 2 : 1));
        painter->setBrush(learner.needsHelp ? tintFor(learner.state) : colours.surface);
        painter->drawRoundedRect(QRectF(tile).adjusted(0.5, 0.5, -0.5, -0.5), spacing, spacing);

        const int side = Theme::scaled(20);
        const QRect icon(tile.left() + spacing + 2, tile.center().y() - side / 2, side, side);
        learnerIcon(learner.state, learner.needsHelp).paint(painter, icon);

        QFont strong = option.font;
        strong.setWeight(QFont::DemiBold);
        const int line = option.fontMetrics.height();
        QRect words(QPoint(icon.right() + spacing + 2, tile.center().y() - line + 1),
                    QPoint(tile.right() - spacing, 0));
        words.setHeight(line);
        const auto write = [&](const QString &text, const QFont &font, const QColor &colour) {
            painter->setFont(font);
            painter->setPen(colour);
            painter->drawText(words, Qt::AlignVCenter,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, words.width()));
            words.translate(0, line);
        };
        write(learner.user, strong, colours.text);
        write(learner.brief, option.font, learner.needsHelp ? colours.text : colours.muted);
        painter->restore();
    }

private:
    LearnerTiles &m_tiles;
};

QIcon learnerIcon(Attendee::State state, bool needsHelp)
{
    switch (state) {
    case Attendee::State::Failed:
        return themedIcon("failed", &Colours::danger);
    case Attendee::State::Waiting:
        return needsHelp ? themedIcon("warning", &Colours::warning) : themedIcon("wait");
    case Attendee::State::Running:
        return themedIcon("running", &Colours::accent);
    case Attendee::State::Finished:
        return themedIcon("check", &Colours::good);
    case Attendee::State::NotStarted:
        return themedIcon("not-yet");
    case Attendee::State::Hidden:
        break;
    }
    return themedIcon("info");
}

LearnerTiles::LearnerTiles()
{
    setObjectName("learners");
    setAccessibleName(tr("People in the reservation"));
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    setItemDelegate(new Painter(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    followZoom(this, [this] { fitTiles(); });
}

void LearnerTiles::setLearners(const QList<Attendee> &learners)
{
    const QString chosen = selected().value_or(Attendee()).user;
    m_learners = learners;
    const QSignalBlocker blocker(this);
    while (count() > learners.size())
        delete takeItem(count() - 1);
    for (int row = 0; row < learners.size(); ++row) {
        if (row == count())
            addItem(QString());
        // For screen readers, and for typing the start of a name.
        const Attendee &learner = learners[row];
        const QString text = tr("%1: %2, %3").arg(learner.user, stateText(learner.state), learner.brief);
        item(row)->setText(text);
        item(row)->setToolTip(plainToolTip(text));
    }
    fitTiles();
    const auto found = std::ranges::find(learners, chosen, &Attendee::user);
    // A refresh must not scroll.
    setAutoScroll(false);
    setCurrentRow(found == learners.end() ? -1 : int(found - learners.begin()), QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);
    viewport()->update();
}

std::optional<Attendee> LearnerTiles::selected() const
{
    const QModelIndexList indexes = selectedIndexes();
    return indexes.isEmpty() ? std::nullopt : std::optional(m_learners.value(indexes.first().row()));
}

void LearnerTiles::resizeEvent(QResizeEvent *event)
{
    fitTiles();
    QListWidget::resizeEvent(event);
}

void LearnerTiles::fitTiles()
{
    // QListView wraps as if its scroll bar were always there.
    const int room = width() - verticalScrollBar()->sizeHint().width() - 2;
    const int tileHeight = Theme::lines(2) + Theme::scaled(20);
    // As few columns as show everyone, which leaves the most room for reasons.
    const int rows = std::max(1, height() / tileHeight);
    const int most = std::max(1, room / Theme::characters(28));
    const int columns = std::min(std::max((count() + rows - 1) / rows, 3), most);
    // On a large screen they grow, up to a point.
    const int rowsUsed = std::max(1, (count() + columns - 1) / columns);
    setGridSize({std::max(1, room / columns), std::clamp(height() / rowsUsed, tileHeight, tileHeight * 8 / 5)});
}

} // namespace cloister
