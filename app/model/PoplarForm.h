#pragma once

#include "model/Forms.h"

namespace cloister {

// What reading a whole SDK tarball on this computer found.
struct PoplarTarball
{
    QString path;
    Bytes size = 0;
    QString sha256;
    QString folderName; // The one folder that it unpacks into
    PoplarBuild build;
    Bytes unpackedSize = 0;
    qint64 fileCount = 0;
    QStringList wheels;
    bool isMadeUp = false; // The demo's, which is no file

    QString fileName() const { return path.section(u'/', -1); }
};

struct PoplarForm
{
    QString folder;    // Empty for the site's usual place
    QString framework; // Empty for no Python environment
    QString python;    // Empty for the version that the wheel names, from the PATH
};

struct PoplarPlan : Plan
{
    PoplarTarball tarball;
    QString sdk;     // Where it will be
    QString uploads; // Where the tarball waits until it is unpacked
    QString framework;
    QString python;
    QString pythonVersion; // The wheel's. Empty if any will do
};

// What a host says before an SDK is sent to it.
struct PoplarHost
{
    QString system; // As Graphcore would write it. Empty if unknown
    QString place;  // The nearest folder that exists
    bool isWritable = false;
    bool hasSdk = false;
    bool hasEnvironment = false;
    bool hasPython = false;
    bool makesVenvs = false;
    Bytes uploaded = 0;
};

} // namespace cloister
