#include "Tarballs.h"

#include "Test.h"

namespace cloister::test {

QString makeSdkTarball(const QString &sdk, const QString &change, const QString &more)
{
    static int count = 0;
    const QString place = QDir::home().filePath(u"tarball-%1"_s.arg(++count));
    shell(shellJoin({CLOISTER_SOURCES "/tests/support/make-sdk", place + u'/' + sdk}));
    const QString tarball = u"%1/%2.tar.gz"_s.arg(place, sdk.section(u'+', 0, 0));
    shell(u"set -e; cd %1/%2; %3\ncd ..; tar -cPf - %2 %4 | gzip -1 >%5"_s.arg(place, sdk, change, more, tarball));
    return tarball;
}

} // namespace cloister::test
