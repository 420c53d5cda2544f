#pragma once

#include "widgets/parts/Controls.h"

namespace cloister {

// A button whose face is a layout. A QPushButton would take its size from its text alone.
class PanelButton : public QPushButton
{
public:
    PanelButton(const QString &objectName, const char *role)
    {
        setObjectName(objectName);
        setAutoDefault(true);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        setRole(this, role);
    }

    void setFace(QLayout *face, const QMargins &margins)
    {
        face->setContentsMargins(margins);
        setLayout(face);
    }

    QSize sizeHint() const override { return layout() ? layout()->sizeHint() : QSize(); }
    QSize minimumSizeHint() const override { return layout() ? layout()->minimumSize() : QSize(); }
};

} // namespace cloister
