#pragma once

#include <QLocale>
#include <QString>

namespace cloister {

// Under cron, or over SSH from a Mac, Qt would complain in four lines that the locale is not UTF-8. It reads and writes
// UTF-8 in any case. Call this before making the application.
void hushLocaleWarning();

// Installs Cloister's and Qt's translations for that locale, if there are any, for as long as the application lives.
void installTranslations(const QLocale &locale = {});

// For a text of one of the built-in data files, from which translations/DataTexts.cmake collects them.
QString translatedData(const QString &english);

} // namespace cloister
