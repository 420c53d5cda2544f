#include "tools/storage/FolderSizes.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::storage {

Command measureFolderCommand(const QString &path, int depth, bool countsFiles)
{
    Command measure =
        Command::fromScript("measure-folder", {path, QString::number(depth), countsFiles ? u"files"_s : u"bytes"_s});
    measure.mode = Command::Mode::Stream;
    measure.timeLimit = 1h;
    return measure;
}

QList<std::pair<QString, qint64>> parseFolderSizes(const QByteArray &records)
{
    QList<std::pair<QString, qint64>> sizes;
    for (const QByteArray &record : records.split('\0')) {
        if (const qsizetype tab = record.indexOf('\t'); tab > 0)
            sizes.append({QString::fromUtf8(record.sliced(tab + 1)), std::max(0LL, record.first(tab).toLongLong())});
    }
    return sizes;
}

QString cacheOwner(const QString &path)
{
    static const QList<std::pair<QRegularExpression, QString>> places{
        {QRegularExpression(
             R"(/(\.conda|\.conda-cache|(mini|ana)?conda\d?|miniforge\d?(-\w+)?|mambaforge|(micro)?mamba)/pkgs\z)"),
         "conda"},
        {QRegularExpression(R"(/(\.cache|\.conda-cache)/pip\z)"), "pip"},
        {QRegularExpression(R"(/\.(apptainer|singularity)/cache\z)"), "Apptainer"},
        {QRegularExpression(R"(/\.cache/huggingface\z)"), "Hugging Face"}};
    for (const auto &[pattern, owner] : places) {
        if (path.contains(pattern))
            return owner;
    }
    return {};
}

} // namespace cloister::storage
