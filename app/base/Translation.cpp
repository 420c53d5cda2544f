#include "base/Translation.h"

#include "base/Text.h"

#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace cloister {

namespace {

bool installFirstTranslation(const QLocale &locale, const QString &name, const QStringList &folders)
{
    auto *translator = new QTranslator(QCoreApplication::instance());
    for (const QString &folder : folders) {
        if (translator->load(locale, name, "_", folder))
            return QCoreApplication::installTranslator(translator);
    }
    delete translator;
    return false;
}

} // namespace

void hushLocaleWarning()
{
    // It has no category of its own to turn off, and setting LC_CTYPE would reach ssh and the cluster.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &message) {
            if (!message.startsWith("Detected locale"_L1))
                usual(type, context, message);
        });
}

void installTranslations(const QLocale &locale)
{
    // QTranslator would go on to the user's second language, there being no file for English.
    if (QLocale(locale.uiLanguages().value(0)).language() == QLocale::English)
        return;
    // A translator's own file comes before the one that is built in.
    const QStringList folders = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "cloister/translations",
                                                          QStandardPaths::LocateDirectory)
                                << ":/translations";
    // Qt's alone would put a few buttons of another language, and perhaps its direction, into an English window.
    if (installFirstTranslation(locale, "cloister", folders))
        installFirstTranslation(locale, "qtbase", folders + QLibraryInfo::paths(QLibraryInfo::TranslationsPath));
}

QString translatedData(const QString &english)
{
    return english.isEmpty() ? english : QCoreApplication::translate("Data", english.toUtf8().constData());
}

} // namespace cloister
