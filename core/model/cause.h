// Why tests, a smoke command or a build failed, as far as their output and their files tell.
#pragma once

#include "model/diagnosis.h"
#include "model/names.h"
#include "model/test_result.h"

namespace shakedown {

/// Settings that may remove a cause, to run again with.
struct Fix {
    QString title;
    /// These three are kept in the target.
    QStringList libraryFolders;
    Variables defines;
    Variables environment;
    /// These three hold for one run, if they are set.
    int jobs = 0;
    QString buildType;
    QString target;
    Variables uses;         ///< Choices by dependency, which are kept in the target.
    QString acceptedSha256; ///< Of a download that is not what it was.

    bool operator==(const Fix&) const = default;
};

enum class LibraryState { Found, Missing, WrongArchitecture, Incomplete, Unreadable };

constexpr auto namesOf(LibraryState /*tag*/) {
    return std::array{"found", "missing", "wrong-architecture", "incomplete", "unreadable"};
}

/// One line of the tree of what a program loads. The program itself has depth 0.
struct LibraryLine {
    int depth = 0;
    QString name;
    LibraryState state = LibraryState::Found;
    QString detail;       ///< Its folder, or what is wrong with it.
    bool delayed = false; ///< It is loaded on first use, so the program starts without it.
};

struct Frame {
    QString function;
    QString file; ///< Relative to the source folder if it lies inside; empty if it is not known.
    int line = 0;
    QString module;
    bool own = false; ///< The file is one of the project's.
};

struct Stack {
    QString title;
    QList<Frame> frames; ///< Innermost first.
};

constexpr const char* vanishedTestsCode = "tests-vanished";

struct Cause {
    QString title;       ///< Heads its tests in a list. Causes of one title are one group.
    Diagnosis diagnosis; ///< Has no code if all that is known is that the tests fail alike.
    QList<TestId> tests; ///< Empty for a build, a smoke command or a file.
    bool advice = false; ///< Nothing failed because of it.
    QList<Fix> fixes;    ///< The likeliest first.
    QList<LibraryLine> libraries;
    QStringList searched;     ///< The folders in which a missing library was looked for.
    bool folderHelps = false; ///< A library folder with the right copy would remove it.
    QList<Stack> stacks;
};

/// Each line's branches, to go before it: "│  └─ ".
QStringList branchesOf(const QList<LibraryLine>& libraries);

/// "src/a.cpp:12", or the module where there is no source.
QString placeOf(const Frame& frame);

/// The innermost frame in the project's code, else the innermost. Null if there is none.
const Frame* tellingFrame(const QList<Stack>& stacks);

/// One cause for each diagnosis, with the tests of all that share it.
std::vector<Cause> joinedCauses(const std::vector<Cause>& causes);

} // namespace shakedown
