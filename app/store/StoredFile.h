#pragma once

#include "store/JsonFields.h"

namespace cloister::store {

// One of Cloister's own files, which holds a T. One that is damaged or from a newer release is never overwritten.
template<typename T>
struct StoredFile
{
    QString path;
    int format = 1;
    QStringList keys;
    T (*read)(const JsonFields &) = nullptr; // It may let the JSON library throw at a value of the wrong shape
    Json (*write)(const T &) = nullptr;
    Bytes limit = largestJsonFile;

    // One that is not there yet reads as having no fields.
    Result<T> load() const
    {
        try {
            return readStoredFile(path, format, limit).and_then([this](const Json &json) -> Result<T> {
                FieldError error;
                T value = read(JsonFields(json, {}, keys + QStringList{"format_version"}, error));
                if (!error.isEmpty())
                    return fail({path, u"%1: %2"_s.arg(path, asSentence(error.problem))});
                return value;
            });
        } catch (const Json::exception &error) {
            return fail(damageFailure(path, error));
        }
    }

    Result<void> update(const std::function<void(T &)> &change) const
    {
        return rewriteStoredFile(path, [&] {
            return load().map([&](T value) {
                change(value);
                return withFormat(format, write(value));
            });
        });
    }
};

} // namespace cloister::store
