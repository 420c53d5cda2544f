#include "cli/Grammar.h"
#include "model/OpenShiftAi.h"

namespace cloister::cli {

namespace {

CLI::App *addScriptCommand(CLI::App &app, const char *name, const std::string &help, ScriptUse &use)
{
    CLI::App *command = addSiteCommand(app, name, help, use.site);
    CLI::Option *check = command->add_flag(
        "--check", use.check, translate("Help", "Ask the cluster whether it would work, and change nothing"));
    CLI::Option *run = command->add_flag("--run", use.run, translate("Help", "Do it"))->excludes(check);
    command->add_flag("--offline", use.offline, translate("Help", "Use only the site file, and do not connect"))
        ->excludes(check)
        ->excludes(run);
    return command;
}

CLI::App *addManifestCommand(CLI::App &app, const char *name, const std::string &help, MakeManifest &manifest,
                             std::initializer_list<std::pair<const char *, std::string>> fields)
{
    CLI::App *command = addScriptCommand(app, name, help, manifest.use);
    command->remove_option(command->get_option("--offline"));
    for (const auto &[option, optionHelp] : fields)
        addText(command, option, manifest.form[QString::fromLatin1(option).sliced(2)], optionHelp);
    return command;
}

CLI::Option *addJobField(CLI::App *command, MakeJob &job, const QString &field, const std::string &help)
{
    return command->add_option_function<std::string>(
        "--" + field.toStdString(),
        [&job, field](const std::string &value) { job.given[field] = QString::fromStdString(value); }, help);
}

// Those that an app's job has too.
void addCommonJobOptions(CLI::App *command, MakeJob &job)
{
    const auto addField = std::bind_front(addJobField, command, std::ref(job));
    addField("account", translate("Help", "The project to charge"));
    addField("partition", translate("Help", "The group of nodes to run on, or '' to let Slurm choose"));
    CLI::Option *gpus =
        addField("gpus", translate("Help", "GPUs on each node, or the partition's IPUs or Gaudi cards (default: 1)"))
            ->check(CLI::Range(0, 4096));
    const auto askForIpus = [&job](int count) {
        job.given["gpus"] = QString::number(count);
        job.wantsIpus = true;
    };
    command
        ->add_option_function<int>("--ipus", askForIpus, translate("Help", "As --gpus, in a partition that has IPUs"))
        ->check(CLI::Range(1, 4096))
        ->excludes(gpus);
    addField("gpu-model", translate("Help", "The type of GPU, such as a100 or t4"));
    addField("constraint", translate("Help", "Node features, as Slurm takes them"));
    addTexts(command, "--option", job.options,
             translate("Help", "Any other Slurm option, as in --option=--exclusive; may be repeated"));
    addField("time", translate("Help", "The time limit: 90m, 2h, 1d or any Slurm form (default: 20 minutes, or the "
                                       "app's own). For a desktop outside a job, the idle limit"));
    addField("name", translate("Help", "The job's name"));
    addField("env", translate("Help", "The path of an environment to activate"));
    addField("sdk", translate("Help", "A Poplar SDK to enable: its version or its path"));
    addField("framework",
             translate("Help", "Which of that SDK's Python environments to activate (default: whichever it has)"))
        ->check(oneOf(poplarFrameworks() << "none"));
    addField("folder", translate("Help", "The working folder (default: project scratch)"));
    addField("cpus", translate("Help", "CPUs for each task"));
    addField("memory", translate("Help", "Memory on each node, such as 16G"));
    addField("qos", translate("Help", "The quality of service"));
    addField("reservation", translate("Help", "A reservation to run in"));
    addField("modules", translate("Help", "Modules to load, with spaces between them"));
    addField("image", translate("Help", "An Apptainer image to run in"));
    addField("log", translate("Help", "The log's path, which may hold %j and the like"));
    addField("dependency", translate("Help", "A job that must succeed first, or any condition of Slurm's"));
    addField("mail", translate("Help", "When Slurm sends e-mail, such as END,FAIL"));
    addField("mail-to", translate("Help", "The address for that e-mail"));
}

} // namespace

CLI::App *addJob(CLI::App &app, MakeJob &job)
{
    CLI::App *command = addScriptCommand(app, "job", translate("Help", "Print, check or run a job's script"), job.use);
    const auto addField = std::bind_front(addJobField, command, std::ref(job));
    const auto addSwitch = [&job, command](const QString &field, const std::string &help) {
        command->add_flag_callback("--" + field.toStdString(), [&job, field] { job.given[field] = "true"; }, help);
    };
    addField("kind", translate("Help", "The kind of job (default: shell)"))->check(oneOf(JobForm::typedKindNames()));
    addCommonJobOptions(command, job);
    addField("nodes", translate("Help", "How many nodes"));
    addField("array", translate("Help", "Task numbers, such as 1-100%4"));
    command
        ->add_option_function<std::string>(
            "--sweep",
            [&job](const std::string &values) { job.given["sweep"] += QString::fromStdString(values) + u'\n'; },
            translate("Help", "Values to try, as in --sweep lr=0.1,0.01; may be repeated. Each combination runs as one "
                              "task, with $lr set"))
        ->type_name("NAME=V1,V2")
        ->trigger_on_parse();
    addField("restarts", translate("Help", "How many times the job may restart when its time runs out. Before "
                                           "that, your program gets SIGUSR1 so that it can save a checkpoint"));
    addField("launcher", translate("Help", "What starts the last command: srun once for each GPU, torchrun with a "
                                           "worker for each GPU, or the site's MPI launcher"))
        ->check(oneOf(JobForm::launcherNames()));
    addSwitch("x11", translate("Help", "Let a shell's programs show windows here"));
    addSwitch("detachable", translate("Help", "Keep a shell running if the connection drops"));
    CLI::Option *from = addText(command, "--from", job.scriptFile,
                                translate("Help", "Start from this #SBATCH script, on this computer"));
    addText(command, "--template", job.templateName, translate("Help", "Start from this template, saved in the window"))
        ->excludes(from);
    command->footer(
        translate("Help", "The command to run follows --, as in: cloister job demo --kind batch -- python train.py"));
    return command;
}

CLI::App *addApp(CLI::App &app, MakeApp &request)
{
    CLI::App *command = addScriptCommand(
        app, "app", translate("Help", "Print, check or run the script of an app, such as VS Code"), request.job.use);
    addText(command, "NAME", request.name,
            translate("Help", "jupyter, vscode, tensorboard, desktop, or an app that you or the site added"))
        ->required();
    addTexts(command, "--set", request.settings,
             translate("Help", "One of the app's own fields, as in --set logdir=runs; may be repeated"));
    addPlaceOptions(command, request.place);
    command->add_flag("--stop", request.stop, translate("Help", "Stop that app in the job or on the host"))
        ->excludes("--run")
        ->excludes("--check")
        ->excludes("--offline");
    addCommonJobOptions(command, request.job);
    return command;
}

CLI::App *addEnvironment(CLI::App &app, MakeEnvironment &environment)
{
    EnvironmentForm &form = environment.form;
    CLI::App *command = addScriptCommand(
        app, "env", translate("Help", "Print, check or run a conda environment's script"), environment.use);
    addText(command, "--name", form.name, translate("Help", "The environment's name"))->required();
    addText(command, "--account", form.account, translate("Help", "The project whose folder holds it"));
    addText(command, "--partition", form.partition,
            translate("Help", "Where it will run, which decides its architecture"));
    addText(command, "--prefix", form.prefix, translate("Help", "Its folder, if not the site's usual place"));
    addText(command, "--python", form.python, translate("Help", "The Python version (default: the recipe's)"));
    addText(command, "--recipe", form.recipe,
            translate("Help", "python, pytorch, tensorflow, jax, gpflow or jupyterlab"));
    addText(command, "--accelerator", form.accelerator,
            translate("Help", "The accelerator to build for (default: the partition's)"))
        ->check(oneOf({"cuda", "rocm", "cpu"}));
    CLI::Option *file = addText(command, "--file", environment.file,
                                translate("Help", "An environment.yml, a requirements.txt or a lock on this computer"));
    addText(command, "--remote-file", environment.remoteFile,
            translate("Help", "The same as --file, but on the cluster"))
        ->excludes(file)
        ->excludes("--offline");
    command->add_flag("--loosen", environment.loosens,
                      translate("Help", "Relax the file's exact builds, so that it works on another platform"));
    addTexts(command, "--pip", form.pip, translate("Help", "A pip requirement; may be repeated"));
    addTexts(command, "--channel", form.channels,
             translate("Help", "A channel in place of the recipe's; may be repeated"));
    command->add_flag("--add", form.extend, translate("Help", "Add the packages to an environment that exists"));
    command->add_flag("--accept-terms", form.acceptsTerms,
                      translate("Help", "Accept the terms of the channels that have any"));
    addTexts(command, "--package", form.packages, translate("Help", "A conda package; may be repeated"));
    addTexts(command, "--module", form.modules,
             translate("Help", "A module to load in place of the site's; may be repeated"));
    const auto addChange = [&form, command](const char *name, EnvironmentForm::Change change, const std::string &help) {
        const auto choose = [&form, change] {
            form.extend = true;
            form.change = change;
        };
        return command->add_flag_callback(name, choose, help);
    };
    CLI::Option *update =
        addChange("--update", EnvironmentForm::Change::Update,
                  translate("Help", "Update the named packages, or all conda packages if you name none"));
    CLI::Option *remove =
        addChange("--remove", EnvironmentForm::Change::Remove, translate("Help", "Remove those packages"))
            ->excludes(update);
    CLI::Option *clone =
        addText(command, "--clone", form.original, translate("Help", "Copy the environment in this folder"))
            ->excludes(update)
            ->excludes(remove);
    for (CLI::Option *option : {update, remove, clone}) {
        for (const char *other : {"--add", "--file", "--remote-file", "--recipe", "--python"})
            option->excludes(other);
    }
    return command;
}

CLI::App *addPoplar(CLI::App &app, InstallPoplar &poplar)
{
    CLI::App *command = addScriptCommand(
        app, "poplar", translate("Help", "Print, check or run a Poplar SDK's install script"), poplar.use);
    addText(command, "TARBALL", poplar.tarball,
            translate("Help", "The SDK, as downloaded from https://downloads.graphcore.ai to this computer"))
        ->required();
    addText(command, "--folder", poplar.form.folder,
            translate("Help", "Where to unpack it (default: the site's usual place, or ~/poplar)"));
    addText(command, "--framework", poplar.form.framework,
            translate("Help", "Also make a Python environment from its wheels"))
        ->check(oneOf(poplarFrameworks()));
    addText(command, "--python", poplar.form.python,
            translate("Help", "The Python on the host to use for that (default: the version that the wheel needs)"));
    return command;
}

CLI::App *addWorkbench(CLI::App &app, MakeManifest &workbench)
{
    CLI::App *command = addManifestCommand(
        app, "workbench", translate("Help", "Print, check or start an OpenShift AI workbench"), workbench,
        {{"--name", translate("Help", "The workbench's name")},
         {"--profile", translate("Help", "Its hardware's profile, or none")},
         {"--image",
          translate("Help", "One of the cluster's images, or a full reference (default: one that suits the profile)")},
         {"--count", translate("Help", "How many accelerators (default: the profile's)")},
         {"--cpus", translate("Help", "How many CPUs (default: the profile's)")},
         {"--memory", translate("Help", "How much memory (default: the profile's)")},
         {"--claim",
          translate(
              "Help",
              "The volume claim for its home folder, which is made if it does not exist (default: NAME-storage)")},
         {"--storage", translate("Help", "The size of a new claim (default: 20 GB)")}});
    CLI::Option *stop =
        command->add_flag("--stop", workbench.stop, translate("Help", "Stop the workbench of that name"))
            ->needs("--name");
    CLI::Option *start = command->add_flag("--start", workbench.start, translate("Help", "Start it again"))
                             ->needs("--name")
                             ->excludes(stop);
    for (const char *option : {"--profile", "--image", "--count", "--cpus", "--memory", "--claim", "--storage"})
        command->get_option(option)->excludes(stop)->excludes(start);
    return command;
}

CLI::App *addProfile(CLI::App &app, MakeManifest &profile)
{
    CLI::App *command = addManifestCommand(
        app, "profile", translate("Help", "Print, check or create an OpenShift AI profile"), profile,
        {{"--resource", translate("Help", "The accelerator, such as amd.com/gpu (default: one that has no profile)")},
         {"--name", translate("Help", "The profile's name")},
         {"--title", translate("Help", "What people see when they choose hardware")},
         {"--most", translate("Help", "The most accelerators for one workbench (default: the most on a node)")},
         {"--tolerations",
          translate("Help",
                    "Taints as KEY=VALUE:EFFECT with commas, or none (default: those of the accelerator's nodes)")},
         {"--project", translate("Help", "The project to put it in (default: OpenShift AI's own)")},
         {"--kind", translate("Help", "The kind of object (default: the newest that the cluster supports)")}});
    command->get_option("--kind")->check(oneOf(kube::profileKindNames()));
    command->add_flag("--list", profile.list, translate("Help", "List the existing profiles"))
        ->excludes("--check")
        ->excludes("--run");
    return command;
}

} // namespace cloister::cli
