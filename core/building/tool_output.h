// Runs CMake or a build tool, and turns what it prints into messages, progress and an explanation.
#pragma once

#include "building/build_settings.h"
#include "model/event.h"
#include "process/transcript.h"

namespace shakedown {

struct ToolRun {
    bool succeeded = false;
    std::vector<BuildMessage> messages;
    QStringList evidence; ///< The first errors, or else the last lines.
};

/// Variables that make tools print in English and in the form that runTool reads.
Variables readableOutput();

/// `live` gets progress, and each message as it is found.
ToolRun runTool(const Command& command, const BuildSettings& settings, const Transcript& log,
                const EventSink& live);

Diagnosis explainFailedConfigure(const ToolRun& run);
Diagnosis explainFailedBuild(const ToolRun& run);

} // namespace shakedown
