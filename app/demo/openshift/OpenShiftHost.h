#pragma once

#include "demo/openshift/OpenShift.h"
#include "demo/shell/LineEditor.h"
#include "remote/Host.h"

#include <QTimer>

namespace cloister::demo {

// A computer whose `oc` leads to a simulated OpenShift AI cluster.
class OpenShiftHost : public Host
{
    Q_OBJECT

public:
    void start(ProcessId id, const Command &command) override;
    void write(ProcessId id, const QByteArray &bytes) override;
    void resize(ProcessId id, QSize size) override;
    void stop(ProcessId id) override;

private:
    void startStream(ProcessId id, const Command &command);
    void watchSettings(ProcessId id);
    void type(ProcessId id, QChar key);
    Output runTyped(const QStringList &words, const QString &pod);

    struct Stream
    {
        QString pod; // Empty for the computer's own shell
        bool isMonitor = false;
        LineEditor editor;
        std::shared_ptr<QTimer> watch;
    };

    OpenShift m_cluster;
    QHash<ProcessId, Stream> m_streams;
};

} // namespace cloister::demo
