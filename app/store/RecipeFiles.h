#pragma once

#include "model/Recipe.h"

namespace cloister::store {

// The recipes and terms that are built in. docs/environments.md describes their format.
const RecipeBook &recipeBook();

} // namespace cloister::store
