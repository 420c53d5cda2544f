// Linked into every program of the asan preset. libssh2 1.11.1 loses a few small blocks: its list of login methods, the
// name of a refused key's type, AES-GCM's unused MAC keys, and part of each new key exchange.
// Suppressing the whole library would also hide a channel or a file that Cloister forgot to free. Those are larger.

#include <sanitizer/lsan_interface.h>

#include <cstdlib>

namespace {

void *allocate(size_t size, void ** /*context*/)
{
    constexpr size_t largestIgnored = 64;
    void *block = std::malloc(size);
    if (size <= largestIgnored)
        __lsan_ignore_object(block);
    return block;
}

} // namespace

using Handshake = int(void *, int);
using MakeSession = void *(decltype(&allocate), void *, void *, void *);

Handshake realHandshake asm("__real_libssh2_session_handshake"), handshake asm("__wrap_libssh2_session_handshake");
MakeSession realMakeSession asm("__real_libssh2_session_init_ex"), makeSession asm("__wrap_libssh2_session_init_ex");

void *makeSession(decltype(&allocate) /*usual*/, void *release, void *reallocate, void *context)
{
    return realMakeSession(allocate, release, reallocate, context);
}

// A handshake can also lose OpenSSL's objects.
int handshake(void *session, int socket)
{
    const __lsan::ScopedDisabler ignoreLeaks;
    return realHandshake(session, socket);
}
