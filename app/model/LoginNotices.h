#pragma once

#include "base/Text.h"
#include "model/Login.h"

namespace cloister {

// What a server says is shown with its next question, or by itself once the server has kept quiet for this long.
constexpr Seconds quietBeforeNotice = 4s;

// In a Prompt's instructions when the server refused the last answers.
inline QString tryAgainNotice()
{
    return Tr::tr("That was not accepted. Try again.");
}

// A Prompt's instructions while the server turns connections away. It asks nothing.
inline QString busyNotice()
{
    return Tr::tr("The login node is refusing connections, which happens when many people log in at once. Cloister "
                  "keeps trying for about two minutes, which will not help if the site has blocked your address.");
}

// Whether a login that raised it could not have been done without the user.
inline bool needsUser(const Prompt &prompt)
{
    return prompt.kind != Prompt::Kind::NewHost && !prompt.isBusyNotice;
}

} // namespace cloister
