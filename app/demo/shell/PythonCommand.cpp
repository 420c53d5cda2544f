#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/state/Environments.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

// With no environment, it is the site's own Python, which has PyTorch.
QStringList pythonPackages(const Call &call)
{
    const QString prefix = call.session.scope.environment;
    if (prefix.isEmpty())
        return {"python=3.9.18", "pytorch=2.1.2", "numpy=1.26.4"};
    return prefix.endsWith("/miniconda"_L1) ? QStringList{"python"} : packagesIn(call.simulation, prefix);
}

// Nothing if it cannot be imported.
std::optional<QString> moduleVersion(const Call &call, const QString &dotted)
{
    static const QStringList standard = splitWords(
        "argparse collections csv datetime functools glob itertools json logging math os pathlib platform random re "
        "shutil socket subprocess sys time typing");
    static const QHash<QString, QString> providers{{"torch", "pytorch pytorch-gpu pytorch-cpu"},
                                                   {"numpy", "pytorch torch tensorflow jax scipy pandas"},
                                                   {"tensorflow", "gpflow"},
                                                   {"sklearn", "scikit-learn"},
                                                   {"yaml", "pyyaml"}};
    const QString name = dotted.section(u'.', 0, 0);
    if (standard.contains(name))
        return QString();
    for (const QString &provider : QStringList{name} + splitWords(providers.value(name))) {
        for (const QString &package : pythonPackages(call)) {
            if (packageName(package) == provider)
                return versionOf(package);
        }
    }
    return std::nullopt;
}

// Splits where `separator` stands outside quotes and brackets.
QStringList pythonParts(const QString &text, QChar separator)
{
    QStringList parts{QString()};
    QChar quote;
    int depth = 0;
    for (const QChar c : text) {
        if (quote.isNull() && depth == 0 && c == separator) {
            parts << QString();
            continue;
        }
        parts.last() += c;
        if (c == quote || (quote.isNull() && (c == u'"' || c == u'\'')))
            quote = quote.isNull() ? c : QChar();
        else if (quote.isNull())
            depth += int(u"(["_s.count(c) - u")]"_s.count(c));
    }
    for (QString &part : parts)
        part = part.trimmed();
    return parts;
}

int visibleGpus(const Call &call)
{
    return call.job() ? call.job()->gpus : gpusPerNode;
}

// What print would show, for the few expressions that the lessons use.
std::optional<QString> pythonValue(const Call &call, const QString &expression)
{
    static const QRegularExpression literal(R"re(\A(?|"([^"]*)"|'([^']*)'|(\d*))\z)re");
    static const QRegularExpression devices(R"(\A(gpus\z|jax\.devices\(|(tf|tensorflow)\.config\.list_physical))");
    if (const QRegularExpressionMatch match = literal.match(expression); match.hasMatch())
        return match.captured(1);
    if (expression.endsWith(".__version__"_L1))
        return moduleVersion(call, expression);
    if (expression == u"torch.cuda.is_available()")
        return visibleGpus(call) > 0 ? u"True"_s : u"False"_s;
    if (expression == u"torch.cuda.device_count()")
        return QString::number(visibleGpus(call));
    if (expression.startsWith("torch.cuda.get_device_name("_L1) && visibleGpus(call) > 0)
        return gpusOf(call.simulation, call.session.node, nullptr).model;
    if (expression.contains(devices))
        return u'[' + QStringList{"GPU:0", "GPU:1", "GPU:2", "GPU:3"}.mid(0, visibleGpus(call)).join(", "_L1) + u']';
    return std::nullopt;
}

QString importError(const Call &call, const QString &statement)
{
    static const QRegularExpression form(R"(\A(?|import (.+)|from (\S+) import ))");
    for (const QString &part : form.match(statement).captured(1).split(u',', Qt::SkipEmptyParts)) {
        if (const QString name = splitWords(part).value(0); !moduleVersion(call, name))
            return u"ModuleNotFoundError: No module named '%1'"_s.arg(name.section(u'.', 0, 0));
    }
    return {};
}

// Adds what it prints, and gives the exception that it raises, if any.
QString runPythonStatement(const Call &call, const QString &statement, QString &printed)
{
    // These change nothing that the demo shows.
    static const QRegularExpression silent(R"(\A(\z|#|import |from |\w+ *=|torch\.ones\())");
    const auto unknown = u"The demo cannot run this: %1\nIt knows import, print, assert and train.py."_s.arg(statement);
    if (statement.contains(silent))
        return importError(call, statement);
    if (statement.startsWith("assert "_L1)) {
        const QStringList parts = pythonParts(statement.mid(7), u',');
        const auto value = pythonValue(call, parts.first());
        if (!value)
            return unknown;
        const bool holds = !QStringList{"False", "[]", "0", ""}.contains(*value);
        return holds ? QString() : "AssertionError: "_L1 + pythonValue(call, parts.value(1)).value_or(QString());
    }
    if (!statement.startsWith("print("_L1) || !statement.endsWith(u')'))
        return unknown;
    QStringList values;
    for (const QString &part : pythonParts(statement.mid(6).chopped(1), u',')) {
        const auto value = pythonValue(call, part);
        if (!value)
            return unknown;
        values << *value;
    }
    printed += values.join(u' ') + u'\n';
    return {};
}

QString traceback(const QString &file, qsizetype line, const QString &code, const QString &exception)
{
    return u"Traceback (most recent call last):\n  File \"%1\", line %2, in <module>\n    %3\n%4\n"_s.arg(
        file, QString::number(line), code, exception);
}

Output runPython(const Call &call, const QString &file, const QString &code, bool onlyImports)
{
    const QStringList lines = code.split(u'\n');
    QString printed;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        for (const QString &statement : pythonParts(lines[line], u';')) {
            const QString exception =
                onlyImports ? importError(call, statement) : runPythonStatement(call, statement, printed);
            // Both as output, which keeps their order.
            if (!exception.isEmpty())
                return {printed + traceback(file, line + 1, statement, exception), {}, {.status = 1}};
        }
    }
    return {printed};
}

// The script ignores options that are not its own.
QString trainingOption(const QStringList &arguments, const QString &name, const QString &usual)
{
    QString value = usual;
    for (qsizetype at = 0; at < arguments.size(); ++at) {
        if (arguments[at].section(u'=', 0, 0) == name)
            value = arguments[at].contains(u'=') ? arguments[at].section(u'=', 1) : arguments.value(at + 1);
    }
    return value;
}

Output train(Call &call, const QString &file, const QStringList &arguments)
{
    const SimJob *job = call.job();
    if (!job)
        return failedWith(
            "Start a job first: the login node is shared by everyone.\nTry: srun --gres=gpu:1 --pty bash");
    const qint64 epochs = trainingOption(arguments, "--epochs", "5").toInt();
    const qint64 batch = trainingOption(arguments, "--batch-size", "256").toInt();
    const QString device = trainingOption(arguments, "--device", job->gpus > 0 ? u"cuda"_s : u"cpu"_s);
    if (epochs < 1 || batch < 1 || (device != u"cuda" && device != u"cpu"))
        return toolError("usage", "train.py [--epochs N] [--batch-size N] [--device cuda|cpu], with N from 1", 2);
    const QString start = u"Using device: %1\n"_s.arg(device);
    if (device == u"cuda" && job->gpus == 0)
        return {start
                    + traceback(file, 25, "model = torch.nn.Linear(3072, 10).to(args.device)",
                                "RuntimeError: No CUDA GPUs are available"),
                {},
                {.status = 1}};

    Work work{.firstWords = start, .stepLength = device == u"cuda" ? 3 : 30, .load = device == u"cuda" ? 92 : 0};
    work.seconds = epochs * stepsInEpoch * work.stepLength;
    const qint64 mibForEach = call.simulation.settings.scenario == u"out-of-memory" ? 600 : 40;
    const qint64 mibGiven = job->memory > 0 ? job->memory : job->mibPerCpu() * cpusPerGpu * std::max(1, job->gpus);
    const QString problem = writeProblem(call.simulation, call.path("model.pt"), modelSize);
    if (batch * mibForEach > mibGiven) {
        work.seconds = 4 * work.stepLength;
        work.status = Work::killedStatus;
        work.lastWords = call.session.isBatch ? u"%1: 48210 Killed                  %2 %3\n"_s.arg(
                                                    call.shellName, call.name, call.arguments.join(u' '))
                                              : u"Killed\n"_s;
    } else if (problem.isEmpty()) {
        work.saves = call.path("model.pt");
        work.lastWords = "Saved model.pt\n";
    } else {
        work.status = 1;
        work.lastWords = traceback(file, 28, R"(torch.save(model.state_dict(), "model.pt"))",
                                   u"OSError: %1: 'model.pt'"_s.arg(problem));
    }
    call.pause.work = work;
    return {};
}

} // namespace

Output pythonCommand(Call &call)
{
    const Options options =
        Options::parse(call.name, call.arguments, "c= m= u V|version", Options::Order::OptionsFirst);
    if (call.arguments.value(0) == u"-m" && call.arguments.value(1) == u"pip")
        return runCommand(call, call.arguments.mid(1));
    if (options.has("m"))
        return toolError(call.name, moduleVersion(call, options["m"])
                                        ? u"the demo cannot run the module %1"_s.arg(options["m"])
                                        : "No module named "_L1 + options["m"]);
    if (options.answer)
        return *options.answer;
    if (options.has("version"))
        return {u"Python %1\n"_s.arg(moduleVersion(call, "python").value_or(versionOf("python")))};
    if (options.has("c"))
        return runPython(call, "<string>", options["c"], false);
    if (options.rest.isEmpty())
        return toolError(call.name, "the demo has no interactive Python. Try: python train.py, or python -c CODE");

    const QString path = call.path(options.rest.first());
    const auto file = fileAt(call.simulation, path);
    if (!file)
        return toolError(call.name, u"can't open file '%1': [Errno 2] No such file or directory"_s.arg(path), 2);
    if (file->isFolder)
        return toolError(call.name, u"can't find '__main__' module in '%1'"_s.arg(path));
    if (!file->hasText())
        return toolError(call.name, u"the demo keeps only the size of %1, so it cannot run it."_s.arg(path));
    const bool trains = file->text.contains("def train("_L1);
    const Output output = runPython(call, path, file->text, trains);
    return trains && output.exit.succeeded() ? train(call, path, options.rest.mid(1)) : output;
}

} // namespace cloister::demo
