#include "store/RecipeFiles.h"

#include "base/Text.h"
#include "base/Translation.h"
#include "store/Folders.h"
#include "store/JsonFields.h"
#include "store/SiteWords.h"

namespace cloister::store {

namespace {

constexpr int recipeFormat = 1;
constexpr int orderAfterBuiltIn = 100;

struct OrderedRecipe
{
    int order = 0;
    Recipe recipe;
};

// A misspelt word would make a variant that never fits.
QStringList readWordsAmong(const JsonFields &fields, const char *key, const QStringList &known)
{
    QStringList words = fields.texts(key);
    for (QString &word : words) {
        word = word.trimmed().toLower();
        if (!known.contains(word))
            fields.reject(key, Tr::tr("a list of any of %1").arg(known.join(", "_L1)));
    }
    return words;
}

InstallStep readInstallStep(const JsonFields &fields)
{
    InstallStep step{fields.has("pip"), fields.texts("pip", fields.texts("conda")), fields.texts("options")};
    if (fields.has("pip") == fields.has("conda"))
        fields.report(
            "conda",
            Tr::tr(R"(a step must have either "%1" or "%2")").arg(fields.pathOf("conda"), fields.pathOf("pip")));
    return step;
}

RecipeVariant readVariant(const JsonFields &fields)
{
    RecipeVariant variant{.arches = readWordsAmong(fields, "arch", knownArches()),
                          .accelerators = readWordsAmong(fields, "accelerator", {"cuda", "rocm", "cpu"}),
                          .edition = fields.text("edition"),
                          .python = fields.has("impossible") ? fields.text("python") : fields.requiredText("python"),
                          .channels = fields.texts("channels"),
                          .strictChannels = fields.flag("strict_channels"),
                          .optional = fields.texts("optional"),
                          .pipSize = fields.size("pip_size").value_or(0),
                          .note = translatedData(fields.text("note")).simplified(),
                          .isDiscontinued = fields.flag("discontinued"),
                          .whyImpossible = translatedData(fields.text("impossible")),
                          .nearest = fields.text("nearest", "python").toLower()};
    // These and the note go into comments of a script, where a second line would be a command.
    for (QString &package : variant.optional)
        package = package.simplified();
    for (const JsonFields &step : fields.objects("steps", {"conda", "pip", "options"}))
        variant.steps << readInstallStep(step);
    return variant;
}

Result<OrderedRecipe> parseOrderedRecipe(const QByteArray &bytes, const QString &path)
{
    const auto read = [&path](const JsonFields &fields) {
        Recipe recipe{QFileInfo(path).completeBaseName().toLower(), translatedData(fields.requiredText("name")),
                      fields.texts("marks"), fields.text("import_test"), fields.text("gpu_test")};
        for (const JsonFields &variant : fields.objects(
                 "variants", {"arch", "accelerator", "edition", "python", "channels", "strict_channels", "steps",
                              "optional", "pip_size", "note", "discontinued", "impossible", "nearest"}))
            recipe.variants << readVariant(variant);
        for (QString &mark : recipe.marks)
            mark = packageName(mark);
        if (recipe.variants.isEmpty())
            fields.reject("variants", Tr::tr("a list of one variant or more"));
        return OrderedRecipe{fields.count("order").value_or(orderAfterBuiltIn), recipe};
    };
    return readFields(bytes, path, recipeFormat, {"name", "order", "marks", "import_test", "gpu_test", "variants"},
                      read);
}

QList<Terms> readTermsList(const JsonFields &fields)
{
    QList<Terms> list;
    for (const JsonFields &terms : fields.objects("terms", {"title", "summary", "address", "pattern", "variable"}))
        list << Terms{translatedData(terms.requiredText("title")), translatedData(terms.text("summary")),
                      terms.requiredText("address"), terms.requiredText("pattern"), terms.requiredText("variable")};
    return list;
}

QList<Terms> builtInTerms()
{
    const auto terms = readWith(u":/terms.json"_s, [](const QByteArray &bytes, const QString &path) {
        return readFields(bytes, path, recipeFormat, {"terms"}, readTermsList);
    });
    // They are part of the program, so a fault in them is a bug.
    if (!terms)
        qFatal("%s", qPrintable(terms.error().text()));
    return *terms;
}

} // namespace

Result<Recipe> parseRecipeFile(const QByteArray &bytes, const QString &path)
{
    return parseOrderedRecipe(bytes, path).map([](const OrderedRecipe &read) { return read.recipe; });
}

RecipeBook readRecipeBook()
{
    RecipeBook book{.terms = builtInTerms()};
    QList<OrderedRecipe> ordered;
    for (const auto &[id, file] : filesOf("recipes").asKeyValueRange()) {
        if (const auto read = readWith(file.filePath(), parseOrderedRecipe))
            ordered << *read;
        else
            book.problems.insert(id, read.error());
    }
    std::ranges::stable_sort(ordered, {}, &OrderedRecipe::order);
    for (const OrderedRecipe &each : std::as_const(ordered))
        book.recipes << each.recipe;
    return book;
}

const RecipeBook &recipeBook()
{
    static const RecipeBook book = readRecipeBook();
    return book;
}

} // namespace cloister::store
