#pragma once

#include "model/Login.h"
#include "model/Text.h"

namespace cloister {

// What a server says is shown with its next question, or by itself once the server has kept quiet for this long.
constexpr Seconds quietBeforeNotice = 4s;

// In a Prompt's instructions when the server refused the last answers.
inline QString tryAgainNotice()
{
    return Tr::tr("That was not accepted. Try again.");
}

inline bool isRetry(const Prompt &prompt)
{
    return prompt.instructions.contains(tryAgainNotice());
}

} // namespace cloister
