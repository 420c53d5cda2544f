#include "base/Text.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/parts/StackScrollArea.h"
#include "widgets/window/Dashboard.h"

#include <QAccessible>
#include <QButtonGroup>
#include <QComboBox>
#include <QDirIterator>
#include <QHeaderView>
#include <QMenuBar>
#include <QScrollBar>
#include <QTabBar>
#include <QTranslator>

using namespace cloister;
using namespace cloister::test;

namespace {

// Every text that is open to translation comes out in «marks».
class MarkingTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char *context, const char *source, const char * /*note*/, int /*count*/) const override
    {
        // Qt's names of keys are parsed as well as shown.
        return QByteArrayView(context) == "QShortcut" ? QString() : u'«' + QString::fromUtf8(source) + u'»';
    }
};

QList<QWidget *> shownWidgets(const QWidget &view)
{
    QList<QWidget *> widgets = view.findChildren<QWidget *>();
    widgets.removeIf([&view](const QWidget *widget) { return !widget->isVisible() || widget->window() != &view; });
    return widgets;
}

QString describeWidget(const QWidget *widget)
{
    return u"%1 “%2” %3"_s.arg(QLatin1StringView(widget->metaObject()->className()), widget->objectName(),
                               widget->property("text").toString());
}

QSet<QWidget *> reachedByTab(QWidget &view)
{
    view.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&view));
    QSet<QWidget *> reached;
    // Sent to the view, since a terminal would keep the key.
    do {
        reached << view.focusWidget();
        QKeyEvent tab(QEvent::KeyPress, Qt::Key_Tab, {});
        QCoreApplication::sendEvent(&view, &tab);
    } while (!reached.contains(view.focusWidget()));
    return reached;
}

QStringList inaccessibleControls(QWidget &view)
{
    const QSet<QWidget *> reached = reachedByTab(view);
    const auto isReached = [&reached](QWidget *widget) { return reached.contains(widget); };
    QStringList faults;
    for (QWidget *widget : shownWidgets(view)) {
        if (widget->focusPolicy() == Qt::NoFocus || widget->focusProxy() || !widget->isEnabled())
            continue;
        // A choice's interface gives its value for a name.
        const bool isNamed = qobject_cast<QComboBox *>(widget)
                                 ? !widget->accessibleName().isEmpty()
                                 : !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
        if (!isNamed)
            faults << "No accessible name: "_L1 + describeWidget(widget);
        // The arrow keys move within a group.
        const auto *button = qobject_cast<QAbstractButton *>(widget);
        if (!isReached(widget)
            && !(button && button->group() && std::ranges::any_of(button->group()->buttons(), isReached)))
            faults << "Not reached by Tab: "_L1 + describeWidget(widget);
    }
    return faults;
}

QStringList textsOf(const QWidget *widget)
{
    QStringList texts{widget->toolTip(), widget->accessibleName(), widget->property("placeholderText").toString()};
    if (qobject_cast<const QLabel *>(widget) || qobject_cast<const QAbstractButton *>(widget))
        texts << widget->property("text").toString();
    if (const auto *tabs = qobject_cast<const QTabBar *>(widget)) {
        for (int index = 0; index < tabs->count(); ++index)
            texts << tabs->tabText(index);
    }
    if (const auto *header = qobject_cast<const QHeaderView *>(widget);
        header && header->model()->inherits("cloister::SortFilterModel")) {
        for (int column = 0; column < header->count(); ++column)
            texts << header->model()->headerData(column, Qt::Horizontal).toString();
    }
    if (const auto *box = qobject_cast<const QComboBox *>(widget)) {
        for (int index = 0; index < box->count(); ++index)
            texts << box->itemText(index);
    }
    for (const QAction *action : widget->actions()) {
        texts << action->text();
        if (const QMenu *menu = QMenu::menuInAction(action))
            texts << textsOf(menu);
    }
    return texts;
}

// All that the demos and the built-in sites can say, which is a site's own text and never translated.
const QString &sitesOwnWords()
{
    static const QString words = [] {
        QString all = "Cloister Gaudi Graphcore Poplar Python Intel Gaudi Base Operator Habana Kubernetes Jupyter "
                      "Tensor Flow Torch Pop";
        for (const QString &folder : splitWords("app/demo resources/demo resources/sites")) {
            for (QDirIterator file(CLOISTER_SOURCES "/"_L1 + folder, QDir::Files, QDirIterator::Subdirectories);
                 file.hasNext();)
                all += readText(file.next());
        }
        return all.remove(QRegularExpression("// .*"));
    }();
    return words;
}

QStringList untranslatedTexts(const QWidget &view)
{
    static const QRegularExpression translated(u"«[^«»]*(»|…$)|<[^>]*>"_s);
    static const QRegularExpression prose(R"(\b[A-Z][a-z]+\b( [a-z]+\b)*|\b[a-z]{2,}( [a-z]{2,}\b)+)");
    QStringList faults;
    for (const QWidget *widget : shownWidgets(view)) {
        for (QString text : textsOf(widget)) {
            while (text.contains(translated))
                text.replace(translated, "|");
            for (const QRegularExpressionMatch &phrase : prose.globalMatch(text.remove(u'&'))) {
                if (!sitesOwnWords().contains(phrase.captured()))
                    faults << u"Not translated: “%1” in %2"_s.arg(phrase.captured(), describeWidget(widget));
            }
        }
    }
    return faults;
}

QStringList smallOrClippedControls(const QWidget &view, double leastPointSize)
{
    QStringList faults;
    for (const QWidget *widget : shownWidgets(view)) {
        if (widget->font().pointSizeF() < leastPointSize)
            faults << "Not enlarged: "_L1 + describeWidget(widget);
        const auto *button = qobject_cast<const QPushButton *>(widget);
        if (!button || button->layout())
            continue;
        const bool isSqueezed = button->height() < button->fontMetrics().height()
                                || button->width() < button->fontMetrics().horizontalAdvance(button->text());
        if (isSqueezed || !button->parentWidget()->rect().contains(button->geometry()))
            faults << "Clipped: "_L1 + describeWidget(button);
    }
    return faults;
}

} // namespace

// Walks every page and tab of each demo, so that a new one is held to the same rules with no test of its own.
class EveryPageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCoreApplication::installTranslator(&m_translator);
        m_usualPointSize = QApplication::font().pointSizeF();
    }

    void init() { forgetStoredFiles(); }

    void cleanup()
    {
        Theme::instance().setZoom(1);
        m_faults.clear();
    }

    void theChecksFindWhatIsWrong()
    {
        QWidget view;
        QPushButton *mouseOnly = makeButton(tr("Fine"), "mouseOnly");
        mouseOnly->setFocusPolicy(Qt::ClickFocus);
        view.setLayout(makeColumn({makeButton({}, "nameless"), mouseOnly, makeLabel("Forgotten words")}));
        view.show();
        const QString faults = (inaccessibleControls(view) + untranslatedTexts(view)).join(u'\n');
        VERIFY_CONTAINS(faults, u"No accessible name: QPushButton “nameless”"_s);
        VERIFY_CONTAINS(faults, u"Not reached by Tab: QPushButton “mouseOnly”"_s);
        VERIFY_CONTAINS(faults, u"Not translated: “Forgotten words”"_s);
        QCOMPARE(faults.count(u'\n'), 2);
    }

    void isAccessibleTranslatedAndWholeWhenEnlarged_data()
    {
        QTest::addColumn<QString>("site");
        for (const Site &demo : sites().demos())
            QTest::newRow(qPrintable(demo.id)) << demo.id;
    }

    void isAccessibleTranslatedAndWholeWhenEnlarged()
    {
        QFETCH(const QString, site);
        Screen screen;
        MainWindow &window = screen.window();
        screen.connectTo(site);
        walk(screen, site, [&window] { return inaccessibleControls(window) + untranslatedTexts(window); });

        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        for (const auto &[size, zoom] : {std::pair(QSize(1280, 720), 1.25), std::pair(QSize(1920, 1080), 1.75)}) {
            // The larger window has more room to spare, so one site will do for it.
            if (size.height() > 720 && site != u"demo")
                break;
            window.resize(size);
            waitUntil([zoom] { return qFuzzyCompare(Theme::instance().zoom(), zoom); },
                      "the zoom to follow the window");
            walk(screen, u"%1-%2"_s.arg(site).arg(size.height()), [&, size, zoom] {
                QStringList faults = smallOrClippedControls(window, m_usualPointSize * zoom - 0.01);
                const auto *whole = window.findChild<StackScrollArea *>();
                if (window.size() != size || whole->horizontalScrollBar()->isVisible())
                    faults << "The window's own frame does not fit";
                return faults;
            });
        }
        QVERIFY2(m_faults.isEmpty(), report());
    }

    void soAreTheDialogs_data()
    {
        QTest::addColumn<QString>("entry");
        for (const char *entry :
             {"Glossary", "Check a site", "Add a site", "Make a workshop pack", "The new site's form"})
            QTest::newRow(entry) << entry;
    }

    void soAreTheDialogs()
    {
        QFETCH(const QString, entry);
        Screen screen;
        screen.connectTo("demo");
        if (entry == u"The new site's form")
            screen.window().openSite("demo", "add-site");
        else
            screen.pickFromMenuBar(entry);
        auto *dialog = screen.find<QDialog>();
        m_faults = inaccessibleControls(*dialog);
        // The manual is in English.
        if (entry != u"Glossary")
            m_faults << untranslatedTexts(*dialog);
        QVERIFY2(m_faults.isEmpty(), report());
    }

private:
    using Check = std::function<QStringList()>;

    void walk(Screen &screen, const QString &tag, const Check &check)
    {
        MainWindow &window = screen.window();
        Dashboard &dashboard = *window.dashboards().constFirst();
        QSet<const Page *> seen;
        for (const QString &name : Dashboard::pageNames() + QStringList{"job"}) {
            window.showSite(dashboard, name,
                            name == u"job" ? dashboard.cluster().myJobs().value().value(0).id : QString());
            if (std::exchange(seen, seen + QSet<const Page *>{dashboard.currentPage()})
                    .contains(dashboard.currentPage()))
                continue;
            if (auto *fold = dashboard.currentPage()->findChild<QPushButton *>("moreOptions"))
                fold->setChecked(true);
            auto *tabs = dashboard.currentPage()->findChild<QTabBar *>();
            for (int tab = tabs ? tabs->count() - 1 : 0; tab >= 0; --tab) {
                if (tabs && tabs->isTabVisible(tab))
                    tabs->setCurrentIndex(tab);
                waitUntil([&window] { return window.isReady(); }, name + " to be ready"_L1);
                examine(window, u"%1-%2-%3"_s.arg(tag, name).arg(tab), check);
            }
        }
        window.showAllSites();
        examine(window, tag + "-all-sites"_L1, check);
        window.showWelcome();
        examine(window, tag + "-welcome"_L1, check);
    }

    void examine(QWidget &window, const QString &name, const Check &check)
    {
        // A change of size passes through one layout with each turn of the event loop.
        for (int turn = 0; turn < 10; ++turn)
            QCoreApplication::processEvents();
        if (const QString folder = qEnvironmentVariable("CLOISTER_TEST_PICTURES"); !folder.isEmpty())
            window.grab().save(u"%1/%2.png"_s.arg(folder, name));
        for (const QString &fault : check()) {
            if (m_faults.filter(fault).isEmpty())
                m_faults << name + ": "_L1 + fault;
        }
    }

    // A failure's message is cut short, and warnings are not.
    const char *report() const
    {
        for (const QString &fault : m_faults)
            qWarning("%s", qUtf8Printable(fault));
        return "See the warnings above";
    }

    MarkingTranslator m_translator;
    double m_usualPointSize = 0;
    QStringList m_faults;
};

CLOISTER_ADD_TEST(EveryPageTest)
#include "EveryPageTest.moc"
