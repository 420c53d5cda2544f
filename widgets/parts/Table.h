#pragma once

#include "widgets/parts/ArrangedModel.h"
#include "widgets/parts/Notice.h"

#include <QKeyEvent>
#include <QTableView>

class QLineEdit;

namespace cloister {

// Shows a KeyedModel, and speaks of its rows by key.
class Table : public QTableView
{
    Q_OBJECT

public:
    Table(ArrangedModel *rows, const QString &name);

    // A box whose words must each appear somewhere in a row.
    QLineEdit *makeFilterBox(const QString &placeholder);

    QStringList selectedKeys() const;
    QStringList shownKeys() const { return m_rows->shownKeys(); }
    // If its row is still being arranged, once that is done.
    void selectKey(const QString &key);

    // The rows that pass the filter, as they are sorted.
    QByteArray csv() const;
    void exportCsv(Notice *notice);

signals:
    void selectedKeysChanged();
    // By a double click or Enter.
    void keyActivated(const QString &key);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void liftSelection();
    void restoreSelection();
    void fitColumns();

    ArrangedModel *m_rows;
    QStringList m_liftedKeys;
    std::optional<QString> m_awaitedKey;
};

} // namespace cloister
