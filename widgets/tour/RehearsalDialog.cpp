#include "widgets/tour/RehearsalDialog.h"

#include "base/Text.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"
#include "widgets/tour/Rehearsal.h"

#include <QDialog>

namespace cloister {

namespace {

using RehearsedStep = Rehearsal::Outcome;

QList<KeyedModel<RehearsedStep>::Column> rehearsalColumns()
{
    const auto result = [](const RehearsedStep &row) { return row.problem.isEmpty() ? Tr::tr("Works") : row.problem; };
    const auto icon = [](const RehearsedStep &row) {
        return row.problem.isEmpty() ? themedIcon("check", &Colours::good) : themedIcon("warning", &Colours::warning);
    };
    return {{Tr::tr("Lesson"), &RehearsedStep::lesson},
            {Tr::tr("Step"), &RehearsedStep::step},
            {Tr::tr("Result"), result, {}, icon}};
}

void startRehearsal(QWidget *parent, TourGuide &guide, const QList<Tour> &tours)
{
    auto *dialog = new QDialog(parent);
    dialog->setObjectName("rehearsal");
    auto *rehearsal = new Rehearsal(guide, dialog);
    auto *model = new KeyedModel<RehearsedStep>([](const RehearsedStep &row) { return row.lesson + u'\n' + row.step; },
                                                rehearsalColumns(), dialog);
    auto *table = new Table(model, Tr::tr("The rehearsal's steps"));
    table->setRowPadding(8);
    QLabel *status = makeParagraph(Tr::tr("Starting…"), "strong");
    QPushButton *skip = makeButton(Tr::tr("Give up on this step"), "skipRehearsedStep");
    QPushButton *save = makeButton(Tr::tr("Save the report…"), "saveRehearsal");
    QPushButton *close = makeCloseButton(*dialog, Tr::tr("Stop"), "closeRehearsal");
    for (QPushButton *button : {skip, save, close})
        button->setAutoDefault(false);
    setUpDialog(*dialog, Tr::tr("Rehearsal"),
                makeColumn({status, stretched(table), makeRow({save, nullptr, skip, close})}));
    resizeDialog(*dialog, {900, 380});

    QObject::connect(skip, &QPushButton::clicked, rehearsal, &Rehearsal::giveUpOnStep);
    QObject::connect(save, &QPushButton::clicked, table, [table] { table->exportCsv(nullptr); });
    QObject::connect(rehearsal, &Rehearsal::stepBegan, status,
                     [status](const QString &title) { status->setText(Tr::tr("Now: %1").arg(title)); });
    QObject::connect(rehearsal, &Rehearsal::stepEnded, table, [=] {
        model->setRows(rehearsal->outcomes());
        table->resizeColumnsToContents();
        table->scrollToBottom();
    });
    dialog->show();
    QObject::connect(rehearsal, &Rehearsal::finished, status, [=] {
        const auto failed = std::ranges::count_if(rehearsal->outcomes(),
                                                  [](const RehearsedStep &row) { return !row.problem.isEmpty(); });
        status->setText(failed == 0
                            ? Tr::tr("Every step works.")
                            : Tr::tr("%1 of %2 steps did not work.").arg(failed).arg(rehearsal->outcomes().size()));
        skip->hide();
        close->setText(Tr::tr("Close"));
    });
    launch(rehearsal->run(tours));
}

} // namespace

void offerRehearsal(QWidget *parent, TourGuide &guide, const QList<Tour> &tours)
{
    confirm(parent, Tr::tr("Rehearse %n lesson(s)?", nullptr, int(tours.size())),
            Tr::tr("Cloister takes each step as a learner would, under your login. It copies the course files, saves "
                   "the lessons' files, runs their commands and submits their jobs. You answer any question that the "
                   "window asks."),
            Tr::tr("Rehearse"), Tr::tr("Cancel"), [parent, &guide, tours] { startRehearsal(parent, guide, tours); });
}

} // namespace cloister
