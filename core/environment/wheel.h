// Tests a project as its users get it: built into a wheel, and installed where nothing else is.
#pragma once

#include "model/python_setup.h"
#include "process/transcript.h"

#include <QDateTime>

namespace shakedown {

class WheelTrial {
public:
    /// Make it before the build. It keeps everything in `folder`.
    WheelTrial(WheelSetup setup, QString folder);

    /// That of the clean environment, which exists after install().
    [[nodiscard]] QString python() const;

    [[nodiscard]] QString testsFolder() const { return m_folder + "/tests"; }

    /// Builds the wheel with `builder`, a Python in the project's folder, unless the project's own
    /// build has. Returns the wheel's name, or throws an Error.
    QString install(const Command& builder, const Transcript& log);

    /// `command` in the clean environment, among copies of the tests and away from the sources.
    [[nodiscard]] Command inCleanEnvironment(Command command) const;

    /// For pytest, where the tests are inside the installed packages.
    [[nodiscard]] const QStringList& pytestArguments() const { return m_pytestArguments; }

private:
    [[nodiscard]] QStringList wheelsIn(const QString& source) const;
    void copyTests(const QString& source, const QString& wheel, const Transcript& log);

    WheelSetup m_setup;
    QString m_folder;
    QString m_source;
    QDateTime m_buildStart = QDateTime::currentDateTime();
    QStringList m_pytestArguments;
};

} // namespace shakedown
