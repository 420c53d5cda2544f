#pragma once

#include "model/Login.h"
#include "model/Text.h"

namespace cloister {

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
