#pragma once

#include "base/Json.h"
#include "model/Site.h"

namespace cloister {

// A site file that is being edited. It is held as JSON, so what no form shows stays as it was written.
// A field is named as in the file's errors, such as "partitions[0].max_time", and its value is what a person types.
class SiteDraft
{
public:
    explicit SiteDraft(const Site &site = {});

    static Result<SiteDraft> read(const QString &path);
    // From the file of that site, if it has one in any of the sites folders.
    static Result<SiteDraft> open(const Site &site);

    QString id() const { return m_id; }
    void setId(const QString &id) { m_id = id; }
    QString fileName() const;

    QString value(const QString &field) const;
    // An empty text takes the field out.
    void setValue(const QString &field, const QString &text);

    int count(const QString &list) const;
    void append(const QString &list);
    void remove(const QString &list, int index);

    QString text() const;
    qsizetype lineOf(const QString &field) const;
    // A failure names its field, which is "id" for the file's name.
    Result<Site> site() const;

    // In the user's sites folder.
    QString savePath() const;
    // Whether a file is there that this draft did not come from, or that has changed since.
    bool wouldOverwrite() const;
    // The built-in or system-wide file that it would stand in for, if any.
    QString shadowedPath() const;

    struct Saved
    {
        Site site;
        QString copyPath; // Of the earlier file, if it held anything that the new one lacks, such as comments
    };
    Result<Saved> save();

private:
    Result<QString> keepCopy() const;

    QString m_id;
    Json m_json;
    QString m_sourcePath;
    QByteArray m_sourceBytes;
};

} // namespace cloister
