#pragma once

#include "cluster/jobs/JobLog.h"
#include "widgets/parts/StateView.h"
#include "widgets/terminal/SourceButton.h"
#include "widgets/terminal/TerminalView.h"

namespace cloister {

// One log file. It is read only while it is on screen.
class LogPane : public QWidget
{
    Q_OBJECT

public:
    explicit LogPane(SiteSession &session);

    // `host` is for a log that the connected host may not see.
    void showLog(const QString &path, bool follow, const QString &host = {});
    void showMessage(const StateView::Message &message);

    // Lets the user go from a traceback to its code.
    void offerSourceLinks();

signals:
    void sourceClicked(const cloister::SourceLink &link);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void restart();
    void add(const QByteArray &bytes);

    SiteSession &m_session;
    QString m_path;
    QString m_host;
    bool m_follow = false;
    std::unique_ptr<JobLog> m_log;
    QByteArray m_text; // The end of what is shown
    int m_columns = 0;
    QTimer m_rewrap;
    TerminalView *m_view;
    QLabel *m_pathLabel;
    SourceButton *m_openFrame;
    bool m_offersLinks = false;
    StateView *m_state;
};

} // namespace cloister
