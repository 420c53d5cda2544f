#pragma once

#include "cluster/tour/StepState.h"
#include "model/Tour.h"
#include "widgets/parts/Controls.h"

class QLineEdit;

namespace cloister {

class MarkdownView;

// The strip under the pages that shows a step. It takes its own room, so it covers nothing.
class TourPanel : public QFrame
{
    Q_OBJECT

public:
    struct Content
    {
        QString tourTitle;
        int index = 0;
        int count = 0;
        TourStep step;
        QHash<QString, QString> values;
        StepState state;
        bool mayGoOn = false;
        bool showsHint = false;
        bool needsRealSite = false; // This is a demo, whose terminal cannot run the step's command

        bool operator==(const Content &) const = default;
    };

    TourPanel();

    void present(const Content &content);
    // Where Enter is harmless: on Next if that is all there is to do, and otherwise on the text.
    void takeFocus();

signals:
    void nextRequested();
    void backRequested();
    void controlRequested();
    void entryRequested();
    void hintRequested();
    void leaveRequested();
    void finishRequested();

private:
    QPushButton *addButton(const QString &text, const QString &name, const char *role, Qt::Key key,
                           void (TourPanel::*signal)());
    QLayout *makeBody();
    void presentState();
    void fitHeight();
    void announce(const QString &text);

    Content m_content;
    QLabel *m_position;
    ElidedLabel *m_title;
    MarkdownView *m_text;
    MarkdownView *m_aside;
    QHBoxLayout *m_texts;
    QLabel *m_commandLabel;
    QLineEdit *m_command;
    QPushButton *m_enter;
    QPushButton *m_show;
    QPushButton *m_hint;
    QPushButton *m_leave;
    QPushButton *m_skip;
    QPushButton *m_back;
    QPushButton *m_next;
    QPushButton *m_finish;
};

} // namespace cloister
