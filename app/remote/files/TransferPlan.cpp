#include "remote/files/TransferPlan.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace cloister {

namespace {

constexpr auto temporaryPrefix = ".cloister-";
constexpr auto temporarySuffix = ".part";

// Of a fixed length, since the file's own name may be as long as a name can be.
QByteArray shortHash(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).first(8).toHex();
}

} // namespace

QByteArray TransferPlan::partPathOf(const FileCopy &copy) const
{
    const TreeEntry &source = copy.source;
    const QByteArrayList facts{source.path, QByteArray::number(source.size()),
                               QByteArray::number(qint64(source.version.modified.count())),
                               QByteArray::number(qint64(source.changed.count()))};
    return partPrefixOf(copy) + shortHash(facts.join(' ')) + temporarySuffix;
}

QByteArray TransferPlan::partPrefixOf(const FileCopy &copy) const
{
    return joinPath(folderPart(pathOf(copy)), temporaryPrefix + shortHash(namePart(copy.name)) + '-');
}

std::vector<const FileCopy *> TransferPlan::select(const std::function<bool(const FileCopy &)> &isWanted) const
{
    std::vector<const FileCopy *> selected;
    for (const FileCopy &copy : copies) {
        if (isWanted(copy))
            selected.push_back(&copy);
    }
    return selected;
}

QByteArray temporaryName()
{
    return temporaryPrefix + QByteArray::number(QRandomGenerator::global()->generate64(), 16).rightJustified(16, '0')
           + temporarySuffix;
}

bool isTemporaryName(const QByteArray &name)
{
    static const QRegularExpression temporary(R"(\A\.cloister(-[0-9a-f]{16}){1,2}\.part\z)");
    return name.startsWith(temporaryPrefix) && QString::fromLatin1(name).contains(temporary);
}

} // namespace cloister
