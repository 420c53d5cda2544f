#pragma once

#include "widgets/finder/Destinations.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace cloister {

// Finds a page, job, node, folder, app or menu entry by a few typed letters, and goes there.
class Finder : public QDialog
{
    Q_OBJECT

public:
    using FromText = std::function<QList<Destination>(const QString &)>;

    Finder(FromText fromText, QWidget *parent);

    void setKnown(const QList<Destination> &known);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void presentMatches();
    void goToCurrent();

    QList<Destination> m_known;
    FromText m_fromText;
    QList<Destination> m_shown;
    QLineEdit *m_text;
    QTreeWidget *m_list;
    QLabel *m_hint;
};

} // namespace cloister
