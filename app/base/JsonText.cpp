#include "base/JsonText.h"

namespace cloister {

// The parser's own callback could watch the depth too, but makes it quadratic in the length of a list.
bool isTooDeep(QByteArrayView json)
{
    qsizetype depth = 0;
    bool inText = false;
    for (qsizetype at = 0; at < json.size() && depth <= deepestDocument; ++at) {
        const char letter = json[at];
        if (letter == '\\')
            ++at;
        else if (letter == '"')
            inText = !inText;
        else if (!inText)
            depth += int(letter == '{' || letter == '[') - int(letter == '}' || letter == ']');
    }
    return depth > deepestDocument;
}

} // namespace cloister
