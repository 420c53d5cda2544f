#include "model/Recipe.h"

#include "base/Text.h"

#include <QRegularExpression>
#include <QSet>

namespace cloister {

std::optional<RecipeVariant> Recipe::variant(const QString &arch, const QString &accelerator,
                                             const QString &edition) const
{
    const auto found = std::ranges::find_if(variants, [&](const RecipeVariant &item) {
        return (item.arches.isEmpty() || item.arches.contains(arch))
               && (item.accelerators.isEmpty() || item.accelerators.contains(accelerator))
               && (item.edition.isEmpty() || item.edition == edition);
    });
    return found != variants.end() ? std::optional(*found) : std::nullopt;
}

bool Terms::covers(const QStringList &sources) const
{
    return !sources.filter(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption)).isEmpty();
}

std::optional<Recipe> RecipeBook::find(const QString &id) const
{
    const auto found = std::ranges::find(recipes, id.toLower(), &Recipe::id);
    return found != recipes.end() ? std::optional(*found) : std::nullopt;
}

std::optional<Recipe> RecipeBook::recognise(const QStringList &packages) const
{
    QSet<QString> names;
    for (const QString &package : packages)
        names.insert(packageName(package));
    const auto found = std::ranges::find_if(recipes, [&names](const Recipe &recipe) {
        return std::ranges::any_of(recipe.marks, [&names](const QString &mark) { return names.contains(mark); });
    });
    return found != recipes.end() ? std::optional(*found) : std::nullopt;
}

QString packageName(const QString &specification)
{
    static const QRegularExpression name(R"(\A[\w.-]*)");
    return name.match(specification.section("::"_L1, -1).trimmed()).captured().toLower();
}

} // namespace cloister
