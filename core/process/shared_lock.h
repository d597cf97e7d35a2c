// A lock that many may hold together, or one alone. The system releases it if its holder dies.
#pragma once

#include <QFile>

namespace shakedown {

class SharedLock {
public:
    /// Holds nothing yet. The file stays when the lock is released, on destruction.
    explicit SharedLock(const QString& path) : m_file(path) {
        std::ignore = m_file.open(QIODevice::ReadWrite) || m_file.open(QIODevice::ReadOnly);
    }

    /// Waits while someone holds it alone. Does nothing where the file cannot be made or locked,
    /// and there tryAlone() fails.
    void share();

    /// False if anyone else holds it, in this process or another.
    [[nodiscard]] bool tryAlone();

private:
    QFile m_file;
};

} // namespace shakedown
