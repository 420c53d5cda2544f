#pragma once

#include "base/Command.h"
#include "base/Json.h"
#include "demo/state/Settings.h"
#include "demo/state/SharedFile.h"

#include <QMap>

namespace cloister::demo {

// A simulated API server behind `oc`, with the controllers that turn workbenches into pods.
class OpenShift
{
public:
    // `arguments` are oc's.
    Output answer(const QStringList &arguments, const QByteArray &input = {});

    // The `demo` program.
    Output control(const QStringList &arguments);
    // As they were at the last command.
    const SimSettings &settings() const { return m_settings; }

    struct Devices
    {
        QString node;
        QString resource; // Empty if the pod has no accelerator
        int count = 0;
    };
    // Nothing unless the pod is running.
    std::optional<Devices> devicesOf(const QString &pod);

private:
    // By "KIND/PROJECT/NAME".
    using Objects = QMap<QString, Json>;

    void visit(const std::function<void()> &action);
    void visit(const std::function<void(const Objects &)> &action);
    Output create(const Objects &objects, const QByteArray &manifest, bool dryRun);
    Output change(const Objects &objects, const QStringList &words, const QString &project, bool dryRun);

    SharedFile m_file{QStringLiteral("demo-openshift.json"), 1};
    // What the user made, changed or, with a null, deleted. The rest is built in.
    Objects m_changes;
    SimSettings m_settings;
};

} // namespace cloister::demo
