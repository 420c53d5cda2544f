#include "cluster/files/FolderQuota.h"

#include "base/Text.h"
#include "cluster/files/FilePlaces.h"
#include "cluster/wording/Wording.h"

namespace cloister {

FolderQuota::FolderQuota(SiteSession &session, StorageWatch &storage)
    : m_session(session)
    , m_storage(storage)
{
    m_askSoon.setSingleShot(true);
    m_askSoon.setInterval(400ms);
    m_askSoon.callOnTimeout(this, &FolderQuota::followLinks);
    connect(&storage, &Feed::changed, this, [this] {
        if (m_realFolder.isEmpty())
            m_askSoon.start();
        else
            emit changed();
    });
}

void FolderQuota::setFolder(const PathText &folder)
{
    if (std::exchange(m_folder, folder) == folder)
        return;
    m_realFolder.clear();
    m_question.reset();
    m_askSoon.start();
}

QString FolderQuota::warning() const
{
    if (m_realFolder.isEmpty())
        return {};
    const StorageArea area = areaHolding(m_storage.areas(), m_folder, m_realFolder).value_or(StorageArea());
    const auto full = std::ranges::find_if(area.quotas, &Quota::isOver);
    if (full == area.quotas.end())
        return {};
    return tr("This folder is in %1. %2.").arg(area.label, warningText(*full));
}

void FolderQuota::followLinks()
{
    const auto isFull = [](const StorageArea &area) { return std::ranges::any_of(area.quotas, &Quota::isOver); };
    if (m_folder.isEmpty() || m_question || std::ranges::none_of(m_storage.areas(), isFull))
        return;
    m_question = std::make_unique<QObject>();
    const auto take = [this](const Result<PathText> &real) {
        m_realFolder = real.value_or(PathText());
        emit changed();
    };
    if (m_session.site().isSimulated()) {
        take(m_folder);
        return;
    }
    const Command realpath{.program = "realpath", .arguments = {"-m", "--", plainPath(m_folder)}};
    const auto read = [](const QString &line) { return pathText(line.chopped(line.isEmpty() ? 0 : 1)); };
    m_session.connection().ask(makeQuery<PathText>(realpath, read), m_question.get(), take);
}

} // namespace cloister
