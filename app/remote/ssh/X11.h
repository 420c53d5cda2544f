#pragma once

#include <QObject>

#include <optional>

namespace cloister {

// This computer's X server. The cluster is given a made-up cookie, which is swapped for the real one here.
struct X11Display
{
    static constexpr QByteArrayView protocol = "MIT-MAGIC-COOKIE-1";

    QString socketPath; // Or else by TCP:
    QString host;
    quint16 port = 0;
    QByteArray realCookie;
    QByteArray lentCookie;

    // From DISPLAY and xauth. Blocks.
    static X11Display find();

    // A client's first packet with the real cookie in it. Nothing if it has not all arrived, and empty if it is
    // refused.
    std::optional<QByteArray> admit(const QByteArray &start) const;
};

// Carries one of the cluster's X clients to the display.
class X11Relay : public QObject
{
    Q_OBJECT

public:
    explicit X11Relay(X11Display display);

    void write(const QByteArray &bytes);

signals:
    void received(const QByteArray &bytes);
    void closed();

private:
    void connectToDisplay();

    X11Display m_display;
    QByteArray m_start;
    QIODevice *m_socket = nullptr;
};

} // namespace cloister
