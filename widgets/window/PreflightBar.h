#pragma once

#include "model/Site.h"

#include <QToolBar>

namespace cloister {

class ElidedLabel;
class OpenSites;
class Sites;

// A strip across the window that offers the pre-flight check, from when a pack's login fails until a site opens.
class PreflightBar : public QToolBar
{
    Q_OBJECT

public:
    PreflightBar(const OpenSites &open, const Sites &sites);

private:
    void offer(const Site &site);

    Site m_site;
    ElidedLabel *m_words; // A tool bar would give a paragraph the height that it has at its narrowest
};

} // namespace cloister
