#pragma once

#include <QStringList>

class QLineEdit;

namespace cloister {

// Completes each word of the text by itself, and adds an arrow that lists them all.
void completeWords(QLineEdit *edit, const QStringList &words);

} // namespace cloister
