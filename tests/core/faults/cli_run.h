// The real shakedown-cli as a child of the test, and a data folder for it.
#pragma once

#include "formats/json.h"
#include "support/checks.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace shakedown {

/// How long a wait on a condition may take on a slow, loaded machine.
constexpr int patience = 120'000;

struct CliAnswer {
    int exit = -1; ///< -1 if it crashed or did not end.
    Json json;
    QString errors;

    /// The exit code, the verdict and the diagnosis's code: "3 error store-failed".
    [[nodiscard]] QString gist() const;

    /// Each test's name and status: "a=passed b=failed/output".
    [[nodiscard]] QString tests() const;

    [[nodiscard]] QString id() const { return textOf(json, "id"); }
};

class CliRun {
public:
    /// Starts it with --json, after `prepare` has had its say.
    explicit CliRun(const QStringList& arguments,
                    const std::function<void(QProcess&)>& prepare = {});

    /// Whether it says this on standard error before it ends.
    [[nodiscard]] bool says(const QString& text);

    CliAnswer answer();
    void kill();

private:
    QProcess m_process;
    QByteArray m_errors;
};

CliAnswer askCli(const QStringList& arguments);

/// An empty SHAKEDOWN_HOME, until destroyed.
class FreshHome {
public:
    [[nodiscard]] QString path() const { return m_folder.path(); }
    [[nodiscard]] QString store() const { return m_folder.filePath("runs.sqlite"); }

    /// The first value that `query` gives, or the error.
    [[nodiscard]] QString ask(const QString& query) const;

private:
    QTemporaryDir m_folder{QDir::tempPath() + "/fresh hôme-XXXXXX"};
    ScopedVariable m_variable{"SHAKEDOWN_HOME", m_folder.path()};
};

} // namespace shakedown
