#pragma once

#include "base/Result.h"
#include "base/Units.h"

#include <QMap>

namespace cloister {

// One command of a recipe: conda's or pip's "install" with these words.
struct InstallStep
{
    bool usesPip = false;
    QStringList packages;
    QStringList options;
};

// How a recipe is made for some architectures and accelerators, or why it cannot be.
struct RecipeVariant
{
    QStringList arches;       // Empty for any
    QStringList accelerators; // "cuda", "rocm" or "cpu". Empty for any
    QString edition;          // Used only on sites that ask for it by this name
    QString python;
    QStringList channels; // Empty for the site's
    bool strictChannels = false;
    QList<InstallStep> steps;
    QStringList optional;
    Bytes pipSize = 0; // Roughly, once installed
    QString note;
    bool isDiscontinued = false;
    QString whyImpossible;
    QString nearest; // The recipe to suggest instead
};

struct Recipe
{
    QString id;
    QString name;
    QStringList marks; // An environment with one of these packages is of this kind
    QString importTest;
    QString gpuTest;
    QList<RecipeVariant> variants;

    // The first that fits.
    std::optional<RecipeVariant> variant(const QString &arch, const QString &accelerator, const QString &edition) const;
};

// Terms that a channel's or an installer's owner wants accepted.
struct Terms
{
    QString title;
    QString summary;
    QString address;
    QString pattern;  // Of the channels and installers that they cover
    QString variable; // NAME=VALUE, by which conda is told that they were accepted

    bool covers(const QStringList &sources) const;
};

struct RecipeBook
{
    QList<Recipe> recipes;
    QList<Terms> terms;
    QMap<QString, Failure> problems; // The files that could not be read, by the ID that each would have had

    std::optional<Recipe> find(const QString &id) const;
    // The one whose framework is among those packages or specifications.
    std::optional<Recipe> recognise(const QStringList &packages) const;
};

// "conda-forge::numpy>=1.20" gives numpy.
QString packageName(const QString &specification);

} // namespace cloister
