#pragma once

#include "base/Json.h"
#include "model/Login.h"

// Finds what must not leave a trainer's computer in a pack.
namespace cloister {

// A sentence, if the text has the owner's home folder, their user name in a path or an address, or a likely secret.
QString whyPrivate(const QString &text, const Identity &owner);

// The first such sentence for any text in it, with that text.
QString whyAnyPrivate(const Json &json, const Identity &owner);

// Takes the logins and tokens out of every address in it, and says whether there were any.
bool stripCredentials(Json &json);

} // namespace cloister
