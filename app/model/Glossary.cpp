#include "model/Glossary.h"

#include "base/Json.h"
#include "base/Resources.h"
#include "base/Text.h"
#include "base/Translation.h"

#include <QHash>

namespace cloister {

namespace {

struct IndexedGlossary
{
    QList<Term> terms;
    QHash<QString, Term> byLabel;
};

IndexedGlossary readGlossary()
{
    const Json json = Json::parse(builtInText("glossary.json").toStdString());
    IndexedGlossary read;
    for (const Json &entry : json.at("terms")) {
        const auto english = entry.at("term").get<QString>();
        const Term term{translatedData(english), translatedData(entry.at("meaning").get<QString>())};
        read.terms << term;
        const QStringList labels = translatedData(entry.value("labels", QString())).split(u'|', Qt::SkipEmptyParts);
        for (const QString &label : labels + QStringList{english, term.word})
            read.byLabel.insert(label, term);
    }
    std::ranges::sort(read.terms, naturalLess, &Term::word);
    return read;
}

const IndexedGlossary &indexedGlossary()
{
    static const IndexedGlossary read = readGlossary();
    return read;
}

} // namespace

QString Term::text() const
{
    //: A word of the glossary, and its meaning
    return Tr::tr("%1. %2").arg(word, meaning);
}

QList<Term> glossary()
{
    return indexedGlossary().terms;
}

std::optional<Term> termFor(const QString &label)
{
    const QHash<QString, Term> &byLabel = indexedGlossary().byLabel;
    const auto found = byLabel.constFind(label);
    return found != byLabel.cend() ? std::optional(*found) : std::nullopt;
}

} // namespace cloister
