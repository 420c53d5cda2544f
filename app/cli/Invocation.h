#pragma once

#include "model/App.h"
#include "model/PoplarForm.h"

#include <variant>

namespace cloister::cli {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

struct OpenWindow
{
    QString site; // Empty for the welcome page
    QString page;
    QString screenshot;
    QSize size;
};

struct ShowStatus
{
    QString site;
    QStringList parts{"nodes", "partitions", "jobs", "storage"};
    bool allUsers = false;
    bool json = false;
};

struct ShowGpus
{
    QString site;
    QString job;
    std::optional<int> samples;
    bool json = false;
};

struct CancelJobs
{
    QString site;
    QStringList ids;
};

struct PrintLog
{
    QString site;
    QString id;
    bool follow = false;
    bool errors = false;
};

struct ShowHistory
{
    QString site;
    int days = 7;
    bool json = false;
};

struct ShowUsage
{
    QString site;
    int days = 30;
    bool json = false;
};

struct ScriptUse
{
    QString site;
    bool check = false;
    bool run = false;
    bool offline = false;
};

struct MakeJob
{
    ScriptUse use;
    JobForm::Values given;
    QString scriptFile;
    QString templateName;
    QStringList options; // Any others of the scheduler's
    bool wantsIpus = false;
};

// `app`. With no place, it is a job like any other.
struct MakeApp
{
    MakeJob job;
    QString name;
    QStringList settings; // FIELD=VALUE
    AppPlace place;
    bool stop = false;
};

struct ForwardPort
{
    QString site;
    AppPlace place;
    quint16 port = 0;
};

struct PrintSshConfig
{
    QString site;
    QString job; // Empty for the current one
};

struct ProxyIntoJob
{
    QString site;
    QString job;
};

struct MakeEnvironment
{
    ScriptUse use;
    EnvironmentForm form;
    QString file;
    QString remoteFile;
    bool loosens = false;
};

struct InstallPoplar
{
    ScriptUse use;
    QString tarball;
    PoplarForm form;
};

// A workbench or a profile, on Kubernetes.
struct MakeManifest
{
    ScriptUse use;
    QMap<QString, QString> form;
    bool isProfile = false;
    bool list = false;
    bool stop = false;
    bool start = false;
};

struct ControlDemo
{
    QString site;
    QString scenario;
    std::optional<int> speed;
    std::optional<int> seed;
    bool reset = false;
    bool json = false;
};

struct RunDoctor
{
    QString site;
};

struct RunPreflight
{
    QString site;
    bool json = false;
};

struct ShowClass
{
    QString site;
    QString reservation; // Empty for the pack's, or else the likeliest
    bool json = false;
};

struct DiscoverSite
{
    QString site;
    QString saveAs; // Empty to print the file
};

// `upload` and `download`. Paths are bytes, as they were typed.
struct CopyFiles
{
    QString site;
    bool isUpload = true;
    QByteArrayList paths; // The sources, and then the folder
    QByteArrayList excludes;
    bool isDryRun = false;
    bool replaces = false;
};

struct ParseSaved
{
    QString kind;
    QString file;
    QStringList columns;
};

using Invocation =
    std::variant<OpenWindow, ShowStatus, ShowGpus, CancelJobs, PrintLog, ShowHistory, ShowUsage, MakeJob, MakeApp,
                 ForwardPort, PrintSshConfig, ProxyIntoJob, MakeEnvironment, InstallPoplar, MakeManifest, ControlDemo,
                 RunDoctor, RunPreflight, ShowClass, DiscoverSite, CopyFiles, ParseSaved>;

// The SITE of whichever command was given.
struct NamedSite
{
    QString typed;
    bool isTrusted = false; // By --trust
};

struct CommandLine
{
    Invocation request;
    NamedSite site;
};

// Prints nothing, and needs no application. Empty if there is only something to say, which answerArguments() does.
std::optional<CommandLine> parseArguments(int argc, const char *const *argv, const QStringList &pageNames);

// Prints help, the version, completions or a usage error.
ExitStatus answerArguments(int argc, const char *const *argv, const QStringList &pageNames);

} // namespace cloister::cli
