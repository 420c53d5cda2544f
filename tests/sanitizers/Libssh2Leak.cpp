// Linked into every program of the asan preset. libssh2 1.11.1 loses its last list of login methods, some 44 bytes,
// when it is asked for the next. Suppressing the whole library would also hide a channel that Cloister forgot to free.

#include <sanitizer/lsan_interface.h>

using ListMethods = char *(void *, const char *, unsigned);

ListMethods realListMethods asm("__real_libssh2_userauth_list"), listMethods asm("__wrap_libssh2_userauth_list");

char *listMethods(void *session, const char *user, unsigned length)
{
    const __lsan::ScopedDisabler ignoreLeaks;
    return realListMethods(session, user, length);
}
