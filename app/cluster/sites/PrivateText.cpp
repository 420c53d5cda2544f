#include "cluster/sites/PrivateText.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

// https://ada:secret@host, and anaconda.org's /t/TOKEN/.
const QRegularExpression &addressCredentials()
{
    static const QRegularExpression pattern(R"((?<=://)[^/\s@]+@|(?<=/)t/[\w-]{16,}/)");
    return pattern;
}

bool looksSecret(const QString &text)
{
    // A variable, as in TOKEN=$(cat ~/token), gives nothing away.
    static const QRegularExpression pattern(R"((token|secret|passw(or)?d|api[_-]?key|access[_-]?key)=["']?[^\s"'$<{])"
                                            R"(|--(token|password|api[_-]?key) +["']?[^\s"'$<{-])"
                                            R"(|\b(hf_|gh[pousr]_|sk-|sha256~)[\w-]{20,}|PRIVATE KEY-----)",
                                            QRegularExpression::CaseInsensitiveOption);
    return text.contains(pattern) || text.contains(addressCredentials());
}

} // namespace

QString whyPrivate(const QString &text, const Identity &owner)
{
    const auto has = [&text](const QString &pattern, const QString &part) {
        return part.size() > 1 && text.contains(QRegularExpression(pattern.arg(QRegularExpression::escape(part))));
    };
    if (has(uR"((?<![\w.-])%1(?![\w.-]))"_s, owner.home))
        return Tr::tr("This points into your home folder, but a pack must work for everyone.");
    // Not the bare word, which may be "max" or "test".
    if (has(uR"((?<=[\w}]/|~)%1(?![A-Za-z0-9])|(?<![\w.-])%1@)"_s, owner.user))
        return Tr::tr("This has your user name in it, but a pack must work for everyone.");
    return looksSecret(text) ? Tr::tr("This looks like a password or a token, which everyone would get.") : QString();
}

QString whyAnyPrivate(const Json &json, const Identity &owner)
{
    for (const Json &leaf : json.flatten()) {
        const QString text = leaf.is_string() ? leaf.get<QString>() : QString();
        if (const QString why = whyPrivate(text, owner); !why.isEmpty())
            return Tr::tr("%1 It is in: %2").arg(why, excerpt(text));
    }
    return {};
}

bool stripCredentials(Json &json)
{
    bool found = false;
    const Json leaves = json.flatten();
    for (const auto &leaf : leaves.items()) {
        if (leaf.value().is_string() && leaf.value().get<QString>().contains(addressCredentials())) {
            json[Json::json_pointer(leaf.key())] = leaf.value().get<QString>().remove(addressCredentials());
            found = true;
        }
    }
    return found;
}

} // namespace cloister
