#include "base/Text.h"
#include "cli/Grammar.h"
#include "cluster/session/Sites.h"

#include <QMap>

#include <CLI/CLI.hpp>

namespace cloister::cli {

namespace {

using Meanings = QMap<QString, QString>;

Meanings siteWords()
{
    Meanings words{{"local", Tr::tr("This machine")}};
    for (const QString &recent : Sites::recent())
        words.insert(recent, Tr::tr("Opened recently"));
    for (const Site &site : Sites({}).listed())
        words.insert(site.id, site.name.simplified());
    // The shell would insert them unquoted.
    words.removeIf([](const auto &entry) { return shellQuote(entry.key()) != entry.key(); });
    return words;
}

// CLI11 tells what a validator allows only as a part of the type's name: TEXT:shell|batch|jupyter.
Meanings valuesOf(const CLI::Option &option)
{
    if (option.get_name() == "SITE")
        return siteWords();
    Meanings words;
    if (const QString allowed = QString::fromStdString(option.get_type_name()).section(u':', 1);
        allowed.contains(u'|')) {
        for (const QString &word : allowed.split(u'|'))
            words.insert(word, {});
    }
    return words;
}

Meanings optionsOf(const CLI::App &command)
{
    Meanings words;
    for (const CLI::Option *option : command.get_options()) {
        for (const std::string &name : option->get_lnames())
            words.insert("--"_L1 + QString::fromStdString(name), QString::fromStdString(option->get_description()));
    }
    return words;
}

Meanings argumentsOf(const CLI::App &command, const QStringList &before, bool wantsOption)
{
    const auto positionals = command.get_options([](const CLI::Option *option) { return option->get_positional(); });
    const CLI::Option *awaitingValue = nullptr;
    size_t position = 0;
    for (const QString &word : before) {
        if (word == u"--")
            return {};
        if (std::exchange(awaitingValue, nullptr))
            continue;
        if (!word.startsWith(u'-'))
            ++position;
        else if (const auto *option = command.get_option_no_throw(word.toStdString());
                 option && option->get_expected_min() > 0)
            awaitingValue = option;
    }
    if (awaitingValue)
        return valuesOf(*awaitingValue);
    return wantsOption || position >= positionals.size() ? optionsOf(command) : valuesOf(*positionals[position]);
}

} // namespace

QString completions(const CLI::App &app, QStringList words)
{
    const QString start = words.isEmpty() ? QString() : words.takeLast();
    const bool wantsOption = start.startsWith(u'-');
    Meanings candidates = words.isEmpty() && wantsOption ? optionsOf(app) : Meanings();
    for (const CLI::App *command : app.get_subcommands({})) {
        const QString name = QString::fromStdString(command->get_name());
        if (words.isEmpty())
            candidates.insert(name, QString::fromStdString(command->get_description()));
        else if (words.first() == name)
            candidates = argumentsOf(*command, words.sliced(1), wantsOption);
    }
    QString lines;
    for (const auto &[word, meaning] : candidates.asKeyValueRange()) {
        if (word.startsWith(start))
            lines += word + u'\t' + meaning + u'\n';
    }
    return lines;
}

} // namespace cloister::cli
