// Adds a test to an IDE's file of debug configurations, and leaves every other byte of it alone.
#pragma once

#include "model/command.h"

namespace shakedown {

enum class Ide { VsCode, VisualStudio };

/// From the folder that the IDE has open: `.vscode/launch.json`.
QString launchFileOf(Ide ide);

struct LaunchEntry {
    QString name;
    Command command;
    QString workspace;      ///< Where its sources were when it was compiled.
    QString checkout;       ///< Where the user edits them; empty if nowhere.
    bool microsoft = false; ///< Its symbols are for Microsoft's debugger.
};

/// Returns the entry's name in the file, which is numbered if another has it. Throws an Error, and
/// changes nothing, if the file is not one that the IDE could read.
QString addToLaunchFile(const QString& path, Ide ide, const LaunchEntry& entry);

} // namespace shakedown
