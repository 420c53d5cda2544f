#pragma once

#include "model/LogHit.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"
#include "widgets/terminal/LogPane.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStackedWidget>

namespace cloister {

// A log's end, under a box that searches all of the log on the cluster.
class SearchableLog : public QWidget
{
    Q_OBJECT

public:
    explicit SearchableLog(SiteSession &session);

    void showLog(const QString &path, bool follow);
    void showMessage(const StateView::Message &message);

signals:
    void sourceClicked(const cloister::SourceLink &link);

private:
    void setPath(const QString &path);
    void showEnd();
    // Gives the context of a new search, and drops the last one's answers.
    QObject *beginSearch();
    void showHits(const Result<QList<LogHit>> &hits, const QString &ifNone);
    Task<> showPlace(Bytes offset);

    SiteSession &m_session;
    QString m_path;
    std::unique_ptr<QObject> m_search;
    std::unique_ptr<QObject> m_reading;
    QLineEdit *m_sought;
    QCheckBox *m_matchesCase;
    QLabel *m_count;
    SourceButton *m_openFrame;
    QPushButton *m_back;
    QWidget *m_bar = nullptr;
    LogPane *m_end;
    KeyedModel<LogHit> *m_hits;
    Table *m_hitTable;
    QPlainTextEdit *m_place;
    StateView *m_results = nullptr;
    QStackedWidget *m_views;
};

} // namespace cloister
