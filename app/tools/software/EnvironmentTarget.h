#pragma once

#include "model/Recipe.h"
#include "tools/ScriptText.h"

namespace cloister {

// What a form comes to, once the partition, the site and the recipe have had their say.
struct EnvironmentTarget
{
    QString arch; // Empty if unknown
    QString accelerator;
    ShellPath prefix;
    std::optional<Recipe> recipe;
    std::optional<RecipeVariant> variant;
    QString python;
    QStringList channels;
    QStringList modules;
    QList<InstallStep> steps;
    QList<Terms> terms;

    QStringList packages() const;
};

EnvironmentTarget targetOf(const EnvironmentForm &form, const Choices &choices);
QString loginArch(const Choices &choices);

// All that can be known to be wrong without asking conda.
QList<FieldProblem> checkEnvironment(const EnvironmentForm &form, const EnvironmentTarget &target,
                                     const Choices &choices);

} // namespace cloister
