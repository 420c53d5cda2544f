#include "tools/software/PoplarScript.h"

#include "base/Text.h"
#include "tools/FormCheck.h"
#include "tools/ScriptText.h"

#include <QRegularExpression>

namespace cloister {

namespace {

ShellPath sdkFolderOf(const PoplarForm &form, const Choices &choices)
{
    if (!form.folder.isEmpty())
        return ShellPath::fromTyped(QDir::cleanPath(form.folder), choices.identity);
    const QString &pattern = choices.site.ipu.sdkFolder;
    return ShellPath::fromPattern(pattern.isEmpty() ? u"{home}/poplar"_s : pattern, choices.identity,
                                  choices.defaultAccount(), choices.identity.arch);
}

// Of the newest version, which puts TensorFlow 2 before 1.
QString wheelFor(const QString &framework, QStringList wheels)
{
    wheels.removeIf([&framework](const QString &wheel) { return !wheel.startsWith(framework + u'-'); });
    return wheels.isEmpty() ? QString() : std::ranges::max(wheels);
}

QString pythonVersionOf(const QString &wheel)
{
    static const QRegularExpression tag(R"(-cp3(\d+)-)");
    const QRegularExpressionMatch match = tag.match(wheel);
    return match.hasMatch() ? "3."_L1 + match.captured(1) : QString();
}

QList<FieldProblem> checkPoplarForm(const PoplarForm &form, const PoplarTarball &tarball, const Choices &choices)
{
    FormCheck check;
    check.requireOneLine("tarball", tarball.fileName());
    check.requireFullPath("folder", form.folder);
    if (QDir::cleanPath(form.folder) == u"/")
        check.refuse("folder", Tr::tr("An SDK cannot go in the root folder. Give one such as ~/poplar."));
    else if (form.folder.contains(u':'))
        check.refuse("folder", Tr::tr("A folder with a colon in its name cannot be on the PATH."));
    else if (form.folder.contains(u' '))
        check.warn("folder", Tr::tr("Graphcore's own scripts may not cope with a space in the path."));
    if (form.folder.isEmpty() && choices.site.ipu.sdkFolder.contains("{project}"_L1)
        && choices.defaultAccount().isEmpty())
        check.add({"folder",
                   Tr::tr("The site's usual folder is named after your project, which is not known. Give a folder."),
                   !choices.identity.user.isEmpty()});
    if (form.python.contains(u'/'))
        check.requireFullPath("python", form.python);
    check.requireOneLine("python", form.python);

    if (form.framework.isEmpty() && !form.python.isEmpty())
        check.refuse("python", Tr::tr("This is only for a PopTorch or TensorFlow environment."));
    else if (!form.framework.isEmpty() && !poplarFrameworks().contains(form.framework))
        check.refuse("framework", Tr::tr("Choose poptorch or tensorflow."));
    else if (!form.framework.isEmpty() && !tarball.path.isEmpty() && wheelFor(form.framework, tarball.wheels).isEmpty())
        check.refuse("framework", Tr::tr("This SDK has no %1 wheel.").arg(frameworkTitle(form.framework)));
    if (choices.site.isKubernetes())
        check.refuse("folder", Tr::tr("A Poplar SDK goes on a host, and this site is a Kubernetes cluster."));
    return check.problems();
}

} // namespace

QString usualSdkFolder(const Choices &choices)
{
    return sdkFolderOf({}, choices).text;
}

PoplarPlan planPoplar(const PoplarForm &form, const PoplarTarball &tarball, const Choices &choices)
{
    const ShellPath folder = sdkFolderOf(form, choices);
    PoplarPlan plan;
    plan.problems = checkPoplarForm(form, tarball, choices);
    plan.tarball = tarball;
    plan.sdk = QDir::cleanPath(folder.text + u'/' + tarball.folderName);
    plan.uploads = folder.text + "/.uploads"_L1;
    plan.framework = form.framework;
    plan.pythonVersion = pythonVersionOf(wheelFor(form.framework, tarball.wheels));
    const ShellPath python = ShellPath::fromTyped(
        form.python.isEmpty() ? "python"_L1 + (plan.pythonVersion.isEmpty() ? u"3"_s : plan.pythonVersion)
                              : form.python,
        choices.identity);
    plan.python = python.text;

    plan.script =
        u"#!/bin/bash\n# Installs a Poplar SDK, once its tarball is in $folder/.uploads.\n# Running it again is safe.\n"
        "# shellcheck disable=SC2015,SC2016\nfolder=%1\nname=%2\ntarball=%3\nsha256=%4\n"_s.arg(
            folder.word, shellQuote(tarball.folderName), shellQuote(tarball.fileName()), shellQuote(tarball.sha256));
    if (!form.framework.isEmpty())
        plan.script += u"framework=%1\npython=%2\n"_s.arg(shellQuote(form.framework), python.word);
    QStringList parts{"unpack-poplar", "enable-poplar", "verify-poplar"};
    if (!form.framework.isEmpty())
        parts << "make-poplar-venv";
    for (const QString &part : std::as_const(parts))
        plan.script += u'\n' + scriptFragment(part);
    plan.script += "\necho \"Installed in $sdk\"\n"_L1;
    plan.command = {.program = "install-poplar", .script = plan.script, .mode = Command::Mode::Stream, .timeLimit = 0s};
    return plan;
}

} // namespace cloister
