#include "cluster/sites/SiteDraft.h"

#include "base/Text.h"
#include "store/Folders.h"
#include "store/JsonFile.h"
#include "store/JsonSyntax.h"
#include "store/SiteFile.h"

#include <QDir>
#include <QRegularExpression>

namespace cloister {

namespace {

Json::json_pointer pointerTo(QString field)
{
    return Json::json_pointer('/' + field.remove(u']').replace(u'[', u'/').replace(u'.', u'/').toStdString());
}

// What cannot be of the field's type stays text, for the reader to say what was expected.
Json typedSiteValue(const QString &field, const QString &text)
{
    static const QRegularExpression lists(
        R"(\A(host_patterns|cluster_names|fingerprints|conda\.channels|conda\.modules\.\w+)\z)");
    static const QRegularExpression counts(R"(\.(gpus_per_node|ipus_per_node|cpus_per_gpu|cpus)\z)");
    static const QRegularExpression flags(R"(\.(default|sizes_jobs_itself)\z)");
    if (text.isEmpty())
        return {};
    if (field.contains(lists))
        return splitWords(QString(text).replace(u',', u' '));
    if (field.contains(flags))
        return text == u"true" ? Json(true) : Json();
    const std::optional<int> number = field.contains(counts) ? parseInt(text) : std::nullopt;
    return number >= 0 ? Json(static_cast<unsigned>(number.value_or(0))) : Json(text);
}

// A field that was cleared stays as null while it is edited, and so keeps its place.
Json withoutCleared(const Json &json)
{
    if (json.is_array())
        return jsonList(json, withoutCleared);
    if (!json.is_object())
        return json;
    Json object = Json::object();
    for (const auto &item : json.items()) {
        const Json kept = withoutCleared(item.value());
        // Even an empty "kubernetes" says what kind of site it is.
        const bool isEmptied = kept.is_object() && kept.empty() && item.key() != "kubernetes";
        if (!kept.is_null() && !isEmptied)
            object[item.key()] = kept;
    }
    return object;
}

QString ownSitesFolder()
{
    return store::configFolder() + "/sites"_L1;
}

} // namespace

SiteDraft::SiteDraft(const Site &site)
    : m_id(site.id)
    , m_json(store::siteFileJson(site))
{
}

Result<SiteDraft> SiteDraft::read(const QString &path)
{
    const auto bytes = store::readFile(path, store::largestJsonFile);
    if (!bytes)
        return fail(bytes.error());
    return store::parseSiteFile(*bytes, path).map([&](const Site &site) {
        SiteDraft draft(site);
        draft.m_json = store::parseJsonText(*bytes, path).value_or(draft.m_json);
        draft.m_sourcePath = path;
        draft.m_sourceBytes = *bytes;
        return draft;
    });
}

Result<SiteDraft> SiteDraft::open(const Site &site)
{
    const QString path = store::filesOf("sites").value(site.id.toLower()).filePath();
    return path.isEmpty() ? SiteDraft(site) : read(path);
}

QString SiteDraft::fileName() const
{
    return m_id + ".json"_L1;
}

QString SiteDraft::value(const QString &field) const
{
    const Json::json_pointer pointer = pointerTo(field);
    const Json found = m_json.contains(pointer) ? m_json.at(pointer) : Json();
    if (found.is_string())
        return found.get<QString>();
    if (found.is_array())
        return found.get<QStringList>().join(u' ');
    return found.is_null() ? QString() : QString::fromStdString(found.dump());
}

void SiteDraft::setValue(const QString &field, const QString &text)
{
    if (text != value(field))
        m_json[pointerTo(field)] = typedSiteValue(field, text);
}

int SiteDraft::count(const QString &list) const
{
    return static_cast<int>(m_json.value(list.toStdString(), Json()).size());
}

void SiteDraft::append(const QString &list)
{
    m_json[list.toStdString()].push_back(Json::object());
}

void SiteDraft::remove(const QString &list, int index)
{
    if (index >= 0 && index < count(list))
        m_json[list.toStdString()].erase(static_cast<size_t>(index));
}

QString SiteDraft::text() const
{
    return QString::fromStdString(withoutCleared(m_json).dump(2) + '\n');
}

qsizetype SiteDraft::lineOf(const QString &field) const
{
    return store::lineOfField(text().toUtf8(), field);
}

Result<Site> SiteDraft::site() const
{
    static const QRegularExpression name(R"(\A[A-Za-z0-9][\w.-]{0,99}\z)");
    if (!m_id.contains(name) || m_id.endsWith(".json"_L1, Qt::CaseInsensitive))
        return fail(
            {.message = Tr::tr("Give it a short name of letters, digits and hyphens, such as my-lab."), .field = "id"});
    if (m_id.toLower() == u"local")
        return fail(
            {.message = Tr::tr("“local” always means this machine. Choose another short name."), .field = "id"});
    return store::parseSiteFile(text().toUtf8(), fileName());
}

QString SiteDraft::savePath() const
{
    // Sites' names are the same in any case, though files' may not be.
    for (const QFileInfo &file : QDir(ownSitesFolder()).entryInfoList(QDir::Files)) {
        if (file.fileName().compare(fileName(), Qt::CaseInsensitive) == 0)
            return file.filePath();
    }
    return ownSitesFolder() + u'/' + fileName();
}

bool SiteDraft::wouldOverwrite() const
{
    const QString path = savePath();
    return QFile::exists(path)
           && (path != m_sourcePath || store::readFile(path, store::largestJsonFile) != m_sourceBytes);
}

QString SiteDraft::shadowedPath() const
{
    const QString path = store::filesOf("sites").value(m_id.toLower()).filePath();
    return path == savePath() ? QString() : path;
}

Result<QString> SiteDraft::keepCopy() const
{
    const QString path = savePath();
    const auto isAsCloisterWrites = [&] {
        const Json earlier = store::parseJsonText(m_sourceBytes, path).value_or(Json());
        return m_sourceBytes.toStdString() == earlier.dump(2) + '\n';
    };
    if (!QFile::exists(path) || (!wouldOverwrite() && isAsCloisterWrites()))
        return QString();
    QString copyPath = path + ".bak"_L1;
    for (int number = 2; QFile::exists(copyPath); ++number)
        copyPath = path + ".bak"_L1 + QString::number(number);
    if (QFile file(path); !file.copy(copyPath))
        return fail({copyPath, Tr::tr("%1 could not be saved: %2.").arg(copyPath, file.errorString())});
    return copyPath;
}

Result<SiteDraft::Saved> SiteDraft::save()
{
    const QString path = savePath();
    const Result<QString> copyPath = site().and_then([this](const Site &) { return keepCopy(); });
    if (!copyPath)
        return fail(copyPath.error());
    return store::writeJsonFile(path, withoutCleared(m_json))
        .and_then([&path] { return store::readSiteFile(path); })
        .map([&](const Site &site) {
            m_sourcePath = path;
            m_sourceBytes = text().toUtf8();
            return Saved{site, *copyPath};
        });
}

} // namespace cloister
