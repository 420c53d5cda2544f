#include "model/TreeEntry.h"

#include "base/Text.h"

namespace cloister {

QString displayName(const QByteArray &path)
{
    const bool isText = path.isValidUtf8();
    QString shown;
    for (const QChar character : isText ? QString::fromUtf8(path) : QString::fromLatin1(path)) {
        if (character.category() == QChar::Other_Control || (!isText && character.unicode() > 0x7f))
            shown += u"\\x%1"_s.arg(int(character.unicode()), 2, 16, QChar(u'0'));
        else
            shown += character;
    }
    return shown;
}

} // namespace cloister
