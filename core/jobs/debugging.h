// Hands one test of a finished run to a debugger, an IDE or a terminal.
#pragma once

#include "diagnose/debuggers.h"
#include "diagnose/launch_files.h"
#include "model/run.h"

namespace shakedown {

/// What these need of a run, so that another thread can have it.
struct DebugSubject {
    TestId test;
    Command command; ///< Narrowed to the test's own case.
    QString project;
    QString workspace;
    QString content; ///< The commit that was built.
    bool microsoft = false;
};

DebugSubject debugSubjectOf(const Run& run, const QString& runFolder, const TestId& test);

/// Each throws an Error if the workspace holds another revision by now.
void startDebugger(const DebugSubject& subject, Debugger debugger, const std::stop_token& stop);
void openTerminal(const DebugSubject& subject);

/// Into the IDE's file under `folder`. Returns the name of the configuration.
QString exportLaunch(const DebugSubject& subject, Ide ide, const QString& folder);

} // namespace shakedown
