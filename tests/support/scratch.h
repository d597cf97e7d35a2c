// Real repositories for tests, made with the git program, and runs of them.
#pragma once

#include "support/checks.h"

#include <QTemporaryDir>

namespace shakedown {

using Files = QMap<QString, QString>;

/// Runs a program and returns its output. Aborts the test if it fails.
QString outputOf(const QString& folder, const QString& program, const QStringList& arguments);

class Scratch {
public:
    /// A repository with one commit of `files` on `main`, or with none if there are no files.
    explicit Scratch(const Files& files = {});

    /// A clone, made with these options.
    Scratch(const Scratch& origin, const QStringList& cloneOptions);

    [[nodiscard]] QString path() const { return m_folder.filePath("my prøject"); }
    [[nodiscard]] QString url() const;

    /// `arguments` are split at spaces.
    QString git(const QString& arguments, const QStringList& more = {}) const;

    /// A null text removes the file.
    void write(const Files& files) const;

    /// Commits `files` on the current branch, and returns the commit.
    QString commit(const Files& files) const;

    /// Commits `files` on a new branch off `main`, and returns to `main`.
    void branch(const QString& name, const Files& files) const;

    /// Every path, with its content's digest and its time, .git included.
    [[nodiscard]] QMap<QString, QString> state() const;

    [[nodiscard]] Run run(RunRequest request = {}) const;

private:
    QTemporaryDir m_folder;
};

/// A CMakeLists.txt with tests enabled. Without a language it configures in milliseconds.
Files project(const QString& body, const QString& language = "NONE");

/// One test, and one benchmark whose time is what `script` prints. The target `slow` sets COST.
Files timedProject(const QString& script);

/// CMake that declares a test which runs a shell script.
QString shellTest(const QString& name, const QString& script, const QString& properties = {});

/// CMake that declares a test which opens a device of `api`, works on it, or does neither.
QString gpuTest(const QString& name, const QString& api, const QString& use);

/// CMake that declares a test which runs these suites of fixtures/gtest_cases.cpp.
QString googleTest(const QString& name, const QString& filter, const QString& more = {});

} // namespace shakedown
