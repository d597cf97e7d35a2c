// Libraries, tools and packages for a project to depend on, all made on the spot.
#pragma once

#include "formats/json.h"
#include "process/programs.h"
#include "support/http_server.h"
#include "support/scratch.h"

namespace shakedown {

QString logOfStage(const Run& run, const char* stage);

/// Empty if it has none.
QString codeOfError(const Run& run);

/// A new folder in the suite's home.
QString newFolder();

/// A shell script that prints `output`.
void writeTool(const QString& path, const QString& output);

/// Installs libanswer.so.1 and answer.h in `root`. Its function answer() returns `answer`.
QString installAnswer(const QString& root, int answer);

/// The same library as a CMake project.
Files answerSources(int answer);

/// A tar.gz whose one top folder is `folder`.
QByteArray archiveOfFolder(const QString& folder);

/// A CMake project with a test `ask`, which passes if that library's answer is 42.
Files askingProject(const Json& recipe);

/// A local stand-in for conda-forge, in place of the real one while it lives.
class CondaChannel {
public:
    /// `files` are in the environment's folder. Those in `bin` are programs.
    void add(const QString& name, const QString& version, const Files& files);

private:
    QTemporaryDir m_plainPath; ///< micromamba cannot read a channel whose URL has an accent.
    QString m_folder = m_plainPath.path();
    Json m_packages = Json::object();
    ScopedVariable m_alias{"MAMBA_CHANNEL_ALIAS", "file://" + m_folder};
    ScopedVariable m_root{"MAMBA_ROOT_PREFIX", m_folder + "/root"};
    ScopedVariable m_downloads{"CONDA_PKGS_DIRS", m_folder + "/packages"};
};

/// A folder of wheels that pip takes for its index while this lives. Its `pytest` is the system's.
class WheelIndex {
public:
    WheelIndex();

    void add(const QString& name, const QString& version, const Files& files) const;

private:
    QString m_folder = newFolder();
    ScopedVariable m_links{"PIP_FIND_LINKS",
                           QUrl::fromLocalFile(m_folder).toString(QUrl::FullyEncoded)};
    ScopedVariable m_offline{"PIP_NO_INDEX", "1"};
    ScopedVariable m_path{"PATH", "/usr/bin:" + qEnvironmentVariable("PATH")};
};

/// Python that defines pack(folder, name, version, files, needs), which writes a wheel.
QString wheelWriter();

} // namespace shakedown

#define NEEDS_PROGRAM(name)                                                                        \
    if (shakedown::findProgram(name).isEmpty()) {                                                  \
        QSKIP(name " is not installed");                                                           \
    }
