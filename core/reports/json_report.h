// The documents that `--json` prints. docs/command-line.md lists their keys, which scripts rely on.
#pragma once

#include "model/explanation.h"
#include "model/run.h"
#include "model/run_summary.h"
#include "model/target_grid.h"
#include "reports/machine_report.h"

namespace shakedown {

/// `folder` holds the run's logs.
QByteArray runJson(const Run& run, const QString& folder);

QByteArray runsJson(const std::vector<RunSummary>& runs);

/// `unavailable` gives the reason for each API that has no device.
QByteArray targetsJson(const std::vector<Target>& targets, const QMap<Api, QString>& unavailable,
                       const QList<Fact>& toolchains);

QByteArray machineJson(const MachineReport& machine);

QByteArray gridJson(const TargetGrid& grid, const std::vector<Run>& runs);

QByteArray smokeJson(const Target& target, const std::vector<SmokeCheck>& checks, Verdict verdict);

QByteArray explanationJson(const Explanation& explanation);

/// For a command that could not do its work, or was interrupted and so has no diagnosis.
QByteArray failureJson(const std::optional<Diagnosis>& diagnosis);

/// For a command whose result is a few strings, such as the path that it wrote.
QByteArray valuesJson(const QMap<QString, QString>& values);

} // namespace shakedown
