// Writes cases as JUnit XML, whatever characters their names and messages hold.
#pragma once

#include "model/run.h"

namespace shakedown::report {

struct JUnitCase {
    QString name;
    QString element; ///< `failure`, `error`, `skipped`, or empty for a pass.
    QString type;
    Failure failure;
    double seconds = 0;
    LogSpan output;
    std::optional<GpuUse> gpu;
};

using JUnitSuites = QMap<QString, std::vector<JUnitCase>>;

struct JUnitResults {
    QString name;
    QDateTime started;
    double seconds = 0;
    Variables properties; ///< Of every suite.
    JUnitSuites suites;
};

/// `folder` holds the logs from which failures get their output. It may be empty.
QByteArray junitXml(const JUnitResults& results, const QString& folder);

} // namespace shakedown::report
