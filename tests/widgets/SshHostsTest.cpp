#include "support/Screen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class SshHostsTest : public QObject
{
    Q_OBJECT

private slots:
    void theWelcomePageOffersTheHostsThatOneCanLogInTo()
    {
        writeFile(".ssh/config",
                  "\xef\xbb\xbfInclude conf.d/*\r\nHOST=bede \"gpu\" !no *.ac.uk # ours\r\n  User ada\r\n"
                  "Host github.com\nHost work\n  User git\nMatch all\n"
                  "Host in-job\n  ProxyCommand /bin/cloister proxy bede\nHost bede\n");
        writeFile(".ssh/conf.d/more", "Host lumi\nInclude ~/.ssh/config\n");
        QCOMPARE(Sites::sshHosts(), QStringList({"lumi", "bede", "gpu"}));
        Screen screen;
        screen.waitFor("From ~/.ssh/config:\nlumi\nbede\ngpu");
    }
};

CLOISTER_ADD_TEST(SshHostsTest)
#include "SshHostsTest.moc"
