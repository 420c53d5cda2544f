cloister_library(widgets . WIDGETS
    LINK cloister_cluster cloister_manual Qt6::Widgets Qt6::DBus Qt6::Svg KF6::SyntaxHighlighting PkgConfig::vterm)
