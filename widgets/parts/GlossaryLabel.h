#pragma once

#include "model/Glossary.h"

#include <QLabel>

namespace cloister {

// A label that explains itself if its text is jargon: it is then underlined with dots, and shows the glossary's
// meaning when it is pointed at or clicked.
class GlossaryLabel : public QLabel
{
    Q_OBJECT

public:
    // A label that names a field is left out of Tab's way, since its field is explained by the same key.
    enum class Reach { ByTab, ByItsField };

    explicit GlossaryLabel(const char *role = "", Reach reach = Reach::ByTab);

    // Looks the text up in the glossary.
    void present(const QString &text) { present(text, termFor(text)); }
    void present(const QString &text, const std::optional<Term> &term);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    Reach m_reach;
    std::optional<Term> m_term;
};

// The mark of a word that is explained, under the first line of `text` as it lies in `rect`.
void underlineTerm(QPainter &painter, const QRect &rect, Qt::Alignment alignment, const QString &text);

// Shows the meaning that a widget holds as its What's This text, beside it. False if it has none.
bool showMeaning(QWidget &widget);

} // namespace cloister
