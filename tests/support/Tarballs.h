#pragma once

#include <QString>

namespace cloister::test {

// The folders of the two made-up SDKs. The older has only the pair of enable scripts, and the newer has `enable` too.
inline const QString olderSdk = QStringLiteral("poplar_sdk-ubuntu_18_04-2.4.0+856-d16ca54529");
inline const QString newerSdk = QStringLiteral("poplar_sdk-ubuntu_20_04-3.3.0+1403-208993bbb7");

// Packs an SDK with the real tar, and gives the tarball's path. `change` is a bash line that runs first, in the SDK's
// folder, and `more` is added to tar's arguments.
QString makeSdkTarball(const QString &sdk, const QString &change = {}, const QString &more = {});

} // namespace cloister::test
