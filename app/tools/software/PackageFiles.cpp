#include "tools/software/PackageFiles.h"

#include "base/AddressSecrets.h"
#include "base/Text.h"
#include "model/Recipe.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace cloister {

namespace {

// Collects packages, and what had to be dropped from them.
class ListBuilder
{
public:
    void addConda(const QString &typed);
    Result<void> addPip(const QString &typed);
    PackageList finish();

    PackageList list;

private:
    QStringList m_withBuilds;
    QStringList m_foreign;
    QStringList m_local;
    bool m_hadHashes = false;
};

void ListBuilder::addConda(const QString &typed)
{
    static const QRegularExpression looseOperator(R"(\s*([<>=!~,|]+)\s*)");
    static const QRegularExpression exactBuild(R"(\A([^=<>!~ ]+)(?:==?| )([^=<>!~, ]+)[= ]([\w.+]+)\z)");
    static const QRegularExpression onePlatformOnly(
        R"(\A(vc|vc14_runtime|vcomp14|vs20\d\d_runtime|ucrt|pywin32|pywinpty|winpty|wincertstore|win_inet_pton|m2w64-.*|msys2-.*|appnope|pyobjc-.*|libcxx|.*_(osx|win)-\w+|ld_impl_.*|_libgcc_mutex|_openmp_mutex)\z)");
    static const QRegularExpression plainPython(R"(\Apython(?:(?:==?| )(\d+(?:\.\d+){0,2})(?:\.\*)?)?\z)");

    QString spec = typed.simplified().replace(looseOperator, R"(\1)");
    const QString name = packageName(spec);
    if (const auto match = exactBuild.match(spec); match.hasMatch()) {
        if (match.capturedView(3) == u"pypi_0") {
            list.pip << match.captured(1) + "=="_L1 + match.captured(2);
            return;
        }
        spec = match.captured(1) + u'=' + match.captured(2);
        m_withBuilds << name;
    }
    if (onePlatformOnly.match(name).hasMatch())
        m_foreign << name;
    else if (const auto python = plainPython.match(spec); python.hasMatch())
        list.python = python.captured(1);
    else if (spec != u"pip" && !spec.isEmpty())
        list.packages << spec.replace(QRegularExpression(R"(\A(\S+) )"), R"(\1=)").replace(u' ', u'=');
}

Result<void> ListBuilder::addPip(const QString &typed)
{
    static const QRegularExpression comment(R"((\A|\s)#.*)");
    static const QRegularExpression hash(R"(\s*--hash[= ]\S+|--require-hashes)");
    static const QRegularExpression elsewhere(
        R"(\A(-[rc]|--requirement|--constraint|(-e\s*|--editable[ =])?(\.|/|[A-Za-z]:\\|file:|[\w.-]+[/\\]|[\w.+-]+\.(whl|tar\.gz|zip)\z)))");
    static const QRegularExpression onePlatformOnly(R"(\A(pywin32|pywinpty|appnope|pyobjc[\w-]*)\b[^;]*\z)");
    static const QRegularExpression editable(R"(\A(-e\s*|--editable[ =]))");
    QString line = QString(typed).remove(comment).simplified();
    m_hadHashes |= line.contains(hash);
    line.remove(hash);
    if (line.contains(elsewhere))
        return fail(
            {.message =
                 Tr::tr("“%1” points to another file or folder, which the cluster does not have.").arg(excerpt(line)),
             .advice = Tr::tr("Take that line out, or put what it holds in its place.")});
    line.remove(editable)
        .replace(QRegularExpression(R"(\A-i\s*)"), "--index-url ")
        .replace(QRegularExpression(R"(\A-f\s*)"), "--find-links ");
    if (line.contains("@ file:"_L1)) {
        line = packageName(line);
        m_local << line;
    }
    if (line.contains(onePlatformOnly))
        m_foreign << packageName(line);
    else if (!line.isEmpty())
        list.pip << line;
    return {};
}

PackageList ListBuilder::finish()
{
    const auto some = [](const QStringList &names) {
        const QString first = names.mid(0, 4).join(", "_L1);
        return names.size() > 4 ? Tr::tr("%1 and %n more", nullptr, int(names.size() - 4)).arg(first) : first;
    };
    if (!m_withBuilds.isEmpty())
        list.notes
            << Tr::tr("Build strings belong to one platform, so they were dropped from %1.").arg(some(m_withBuilds));
    if (!m_foreign.isEmpty())
        list.notes << Tr::tr("These belong to the platform that the file came from, and were left out: %1.")
                          .arg(some(m_foreign));
    if (!m_local.isEmpty())
        list.notes
            << Tr::tr("These named files on another computer, so only their names are kept: %1.").arg(some(m_local));
    if (m_hadHashes)
        list.notes << Tr::tr("pip's --hash options were dropped.");
    return list;
}

// Scalars are taken as they are written, so 3.10 stays 3.10.
QString scalar(const YAML::Node &node)
{
    return node.IsScalar() ? QString::fromStdString(node.Scalar()).trimmed() : QString();
}

Failure misshapen(const YAML::Node &node, const QString &expected)
{
    return {.message = Tr::tr("Line %1 should be %2.").arg(node.Mark().line + 1).arg(expected)};
}

Result<void> readDependency(const YAML::Node &item, ListBuilder &builder)
{
    if (item.IsScalar() || item.IsNull()) {
        builder.addConda(scalar(item));
        return {};
    }
    if (!item.IsMap() || item.size() != 1)
        return fail(misshapen(item, Tr::tr("a package, such as “- numpy”")));
    const QString key = scalar(item.begin()->first);
    const YAML::Node value = item.begin()->second;
    if (key.toLower() != u"pip" && value.IsScalar()) {
        builder.addConda(key + u' ' + scalar(value));
        return {};
    }
    if (key.toLower() != u"pip" || !(value.IsSequence() || value.IsNull()))
        return fail(misshapen(item, Tr::tr("“- pip:” with a list under it")));
    for (const YAML::Node &line : value) {
        if (auto added =
                line.IsScalar() ? builder.addPip(scalar(line)) : fail(misshapen(line, Tr::tr("a pip requirement")));
            !added)
            return added;
    }
    return {};
}

Result<PackageList> readYaml(const YAML::Node &file)
{
    if (!file.IsMap())
        return fail({.message = Tr::tr("It has no “dependencies:” list.")});
    ListBuilder builder;
    for (const auto &entry : file) {
        const QString key = scalar(entry.first).toLower();
        const YAML::Node &value = entry.second;
        const bool isList = key == u"channels" || key == u"dependencies";
        if (isList && !value.IsSequence() && !value.IsNull())
            return fail(misshapen(entry.first, Tr::tr("followed by a list, each line starting with “- ”")));
        if (key == u"name")
            builder.list.name = scalar(value).section(QRegularExpression(R"([/\\])"), -1);
        else if (key == u"prefix")
            builder.list.notes << Tr::tr("Its prefix, %1, is a folder where it was exported, and is not used.")
                                      .arg(excerpt(scalar(value)));
        else if (!isList)
            builder.list.notes << Tr::tr("Its “%1” is not used.").arg(excerpt(key));
        for (const YAML::Node &item : isList ? value : YAML::Node()) {
            if (key == u"channels")
                builder.list.channels << scalar(item);
            else if (const auto read = readDependency(item, builder); !read)
                return fail(read.error());
        }
    }
    builder.list.channels.removeAll(u"nodefaults");
    builder.list.channels.removeAll(QString());
    return builder.finish();
}

Result<PackageList> readLines(QString text)
{
    static const QRegularExpression condaExport(R"(^\s*[\w.-]+=[^=\s]+=\S+\s*$)", QRegularExpression::MultilineOption);
    if (text.contains("@EXPLICIT"_L1))
        return fail({.message = Tr::tr("It lists the files of one platform."),
                     .advice = Tr::tr("Export it again with: conda env export --from-history")});
    const bool isConda = text.contains(condaExport);
    ListBuilder builder;
    for (const QString &line : text.remove(QRegularExpression(R"(\\[ \t]*\n)")).split(u'\n')) {
        if (isConda)
            builder.addConda(line.section(u'#', 0, 0));
        else if (const auto added = builder.addPip(line); !added)
            return fail(added.error());
    }
    return builder.finish();
}

Result<PackageList> readAnyKind(const QString &text, const QString &fileName)
{
    static const QRegularExpression yamlSign(
        R"(^\s*dependencies\s*:)", QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression yamlName(R"(\.ya?ml\z)", QRegularExpression::CaseInsensitiveOption);
    if (text.contains(QChar::Null))
        return fail({.message = Tr::tr("It is not text.")});
    if (!text.contains(yamlSign) && !fileName.contains(yamlName))
        return readLines(text);
    try {
        // YAML forbids tabs, which editors put in all the same.
        return readYaml(YAML::Load(QString(text).replace(u'\t', "  "_L1).toStdString()));
    } catch (const YAML::Exception &error) {
        return fail({.message = Tr::tr("Line %1 is not valid YAML: %2.")
                                    .arg(error.mark.line + 1)
                                    .arg(QString::fromStdString(error.msg))});
    }
}

} // namespace

Result<PackageList> readPackageFile(const QString &text, const QString &fileName)
{
    // Text that was pasted from a web page may bring its fence along.
    static const QRegularExpression fence("^```.*", QRegularExpression::MultilineOption);
    auto list = readAnyKind(QString(text).replace(u'\u00a0', u' ').remove(fence), fileName);
    if (list && (list->packages + list->pip).isEmpty() && list->python.isEmpty())
        list = fail({.message = Tr::tr("It names no packages.")});
    if (!list)
        return fail({.source = fileName,
                     .message = u"%1: %2"_s.arg(fileName, list.error().message),
                     .advice = list.error().advice});
    return list;
}

PackageList packageListOf(const Environment &environment, const QList<Package> &packages)
{
    PackageList list{
        .name = environment.name(), .python = environment.python.section(u'.', 0, 1), .channels = environment.channels};
    const bool knowsWhatWasAsked = std::ranges::any_of(packages, &Package::wasAskedFor);
    for (const Package &package : packages) {
        if (package.isFromPip())
            list.pip << package.name + "=="_L1 + package.version;
        else if ((package.wasAskedFor || !knowsWhatWasAsked) && package.name != u"python" && package.name != u"pip")
            list.packages << package.name + u'=' + package.version
                                 + (package.build.startsWith("cuda"_L1) ? "=cuda*"_L1 : ""_L1);
    }
    return list;
}

QString environmentYaml(const PackageList &list)
{
    YAML::Node file;
    file["name"] = list.name.toStdString();
    for (const QString &channel : list.channels)
        file["channels"].push_back(withoutCredentials(channel).toStdString());
    for (const QString &package :
         (list.python.isEmpty() ? QStringList() : QStringList{"python="_L1 + list.python, "pip"}) + list.packages)
        file["dependencies"].push_back(package.toStdString());
    if (!list.pip.isEmpty()) {
        YAML::Node pip;
        for (const QString &line : list.pip)
            pip["pip"].push_back(line.toStdString());
        file["dependencies"].push_back(pip);
    }
    return QString::fromStdString(YAML::Dump(file)) + u'\n';
}

} // namespace cloister
