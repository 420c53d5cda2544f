#pragma once

#include "base/Lists.h"
#include "cli/Invocation.h"

#include <QStringList>

#include <CLI/CLI.hpp>

// The commands' options, for CLI11. Parsing fills in a request, which must outlive it.
namespace cloister::cli {

// CLI11 takes standard strings. lupdate knows this function by its name.
std::string translate(const char *context, const char *text);

CLI::Option *addText(CLI::App *app, const char *name, QString &target, const std::string &help);

// `Target` is a QStringList, or an optional one.
template<typename Target>
CLI::Option *addTexts(CLI::App *app, const char *name, Target &target, const std::string &help)
{
    const auto set = [&target](const std::vector<std::string> &values) {
        target = transformed(values, QString::fromStdString);
    };
    return app->add_option_function<std::vector<std::string>>(name, set, help)->allow_extra_args(false);
}

CLI::Validator oneOf(const QStringList &words);

// With SITE and --trust.
CLI::App *addSiteCommand(CLI::App &app, const char *name, const std::string &help, QString &site);

// --job and --on.
void addPlaceOptions(CLI::App *command, AppPlace &place);

// The commands that show a site.
CLI::App *addOpen(CLI::App &app, OpenWindow &open, const QStringList &pageNames);
CLI::App *addStatus(CLI::App &app, ShowStatus &status);
CLI::App *addGpus(CLI::App &app, ShowGpus &gpus);
CLI::App *addCancel(CLI::App &app, CancelJobs &cancel);
CLI::App *addLogs(CLI::App &app, PrintLog &print);
CLI::App *addHistory(CLI::App &app, ShowHistory &history);
CLI::App *addUsage(CLI::App &app, ShowUsage &usage);
CLI::App *addForward(CLI::App &app, ForwardPort &forward);
CLI::App *addSshConfig(CLI::App &app, PrintSshConfig &print);
CLI::App *addProxy(CLI::App &app, ProxyIntoJob &proxy);
CLI::App *addCopy(CLI::App &app, CopyFiles &copy);
CLI::App *addDoctor(CLI::App &app, RunDoctor &doctor);
CLI::App *addDiscover(CLI::App &app, DiscoverSite &discover);
CLI::App *addPreflight(CLI::App &app, RunPreflight &preflight);
CLI::App *addClass(CLI::App &app, ShowClass &show);
CLI::App *addDemo(CLI::App &app, ControlDemo &demo);

// The commands that print a script or a manifest, and can check or run it.
CLI::App *addJob(CLI::App &app, MakeJob &job);
CLI::App *addApp(CLI::App &app, MakeApp &request);
CLI::App *addEnvironment(CLI::App &app, MakeEnvironment &environment);
CLI::App *addPoplar(CLI::App &app, InstallPoplar &poplar);
CLI::App *addWorkbench(CLI::App &app, MakeManifest &workbench);
CLI::App *addProfile(CLI::App &app, MakeManifest &profile);

// For a shell: what the last of `words` could become, as lines of a word, a tab and what it means.
// There are none where a file or free text is wanted.
QString completions(const CLI::App &app, QStringList words);

} // namespace cloister::cli
