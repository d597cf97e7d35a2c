// Tells a test program's framework from its command and its file, never by running it.
#pragma once

#include "model/entry.h"

#include <QHash>

#include <vector>

namespace shakedown {

/// It reads each file once.
class Recogniser {
public:
    /// It looks behind `emulator`, and behind other well-known launchers.
    explicit Recogniser(QString emulator = {}) : m_emulator(std::move(emulator)) {}

    void recognise(Entry& entry);

private:
    [[nodiscard]] bool isLauncher(const QString& program) const;
    Framework frameworkOf(const Command& command);
    Framework frameworkIn(const QString& program);

    QString m_emulator;
    QHash<QString, Framework> m_known;
    QString m_lastProgram;
    bool m_lastIsLauncher = false;
};

/// Settles each framework that is `Detect`.
void recogniseFrameworks(std::vector<Entry>& entries, const QString& emulator = {});

} // namespace shakedown
