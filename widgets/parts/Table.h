#pragma once

#include "model/WindowLayout.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/SortFilterModel.h"

#include <QTableView>

class QLineEdit;

namespace cloister {

class TableHeader;

// Shows a KeyedModel, and speaks of its rows by key.
class Table : public QTableView
{
    Q_OBJECT

public:
    Table(SortFilterModel *rows, const QString &name);

    // How much taller than its text a row is, at the usual zoom.
    void setRowPadding(int pixels);
    // With its header, and room for a scroll bar.
    int heightForRows(int count) const;

    // For a table whose columns differ each time.
    void keepNoLayout() { m_keepsLayout = false; }

    // A box whose words must each appear somewhere in a row.
    QLineEdit *makeFilterBox(const QString &placeholder);

    QStringList selectedKeys() const;
    QStringList shownKeys() const { return m_rows->shownKeys(); }
    // If its row is still being arranged, once that is done.
    void selectKey(const QString &key);

    // The rows that pass the filter, as they are sorted.
    QByteArray csv() const;
    void exportCsv(Notice *notice);

    // The rows' context menu repeats these buttons, and those inside these widgets, where they are enabled.
    void offerInMenu(const QList<QWidget *> &buttons) { m_offered = buttons; }

public slots:
    virtual void copy();

signals:
    void selectedKeysChanged();
    // By a double click or Enter.
    void keyActivated(const QString &key);
    // For the selected rows' actions. The table's own follow them.
    void menuOpening(QMenu *menu);

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void liftSelection();
    void restoreSelection();
    void fitColumns();
    void fitToZoom();
    TableLayout arrangement() const;
    void rememberColumns() const;
    void resetColumns();

    SortFilterModel *m_rows;
    TableHeader *m_header;
    std::optional<TableLayout> m_usualLayout; // Known once it has been shown
    bool m_keepsLayout = true;
    int m_rowPadding = 14;
    double m_zoom = Theme::instance().zoom();
    QList<QWidget *> m_offered;
    QStringList m_liftedKeys;
    std::optional<QString> m_awaitedKey;
};

} // namespace cloister
