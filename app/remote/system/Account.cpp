#include "remote/system/Account.h"

#include <QDir>

#include <pwd.h>
#include <unistd.h>

namespace cloister::os {

Account account()
{
    const passwd *entry = getpwuid(getuid());
    if (!entry)
        return {getuid(), qEnvironmentVariable("USER"), QDir::homePath()};
    return {getuid(), QFile::decodeName(entry->pw_name), QFile::decodeName(entry->pw_dir)};
}

} // namespace cloister::os
