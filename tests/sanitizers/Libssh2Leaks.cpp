// Linked into every program of the asan preset, to ignore two small leaks in libssh2 1.11.1.
// Suppressing the whole library would also hide a channel that Cloister forgot to free.

#include <sanitizer/lsan_interface.h>

using ListMethods = char *(void *, const char *, unsigned);
using Handshake = int(void *, int);

ListMethods realListMethods asm("__real_libssh2_userauth_list"), listMethods asm("__wrap_libssh2_userauth_list");
Handshake realHandshake asm("__real_libssh2_session_handshake"), handshake asm("__wrap_libssh2_session_handshake");

// It loses its last list of login methods when it is asked for the next.
char *listMethods(void *session, const char *user, unsigned length)
{
    const __lsan::ScopedDisabler ignoreLeaks;
    return realListMethods(session, user, length);
}

// With AES-GCM it derives two MAC keys that it neither uses nor frees.
int handshake(void *session, int socket)
{
    const __lsan::ScopedDisabler ignoreLeaks;
    return realHandshake(session, socket);
}
