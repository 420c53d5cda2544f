#pragma once

#include "widgets/parts/Notice.h"

#include <QAbstractItemModel>
#include <QKeyEvent>
#include <QSortFilterProxyModel>
#include <QTableView>

class QLineEdit;

namespace cloister {

// Sorts and filters a KeyedModel, and speaks of its rows by key.
class Table : public QTableView
{
    Q_OBJECT

public:
    Table(QAbstractItemModel *source, const QString &name);

    // A box whose words must each appear somewhere in a row.
    QLineEdit *makeFilterBox(const QString &placeholder);

    QStringList selectedKeys() const;
    QStringList shownKeys() const;
    void selectKey(const QString &key);

    // The rows that pass the filter, as they are sorted.
    QByteArray csv() const;
    void exportCsv(Notice *notice);

signals:
    void selectedKeysChanged();
    void filtered();
    // By a double click or Enter.
    void keyActivated(const QString &key);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void rowsAboutToBeRemoved(const QModelIndex &parent, int first, int last) override;

private:
    class Proxy;

    void fitColumns();

    Proxy *m_proxy;
};

} // namespace cloister
