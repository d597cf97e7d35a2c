#include "cli/commands.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

Answer exportRun(const Arguments& arguments, const std::stop_token& /*stop*/) {
    if (const QString format = arguments.value("format", "junit"); format != "junit") {
        throw usageError(tr("There is no export format “%1”. Use junit.").arg(format));
    }
    const Run saved = Store(dataHome()).load(arguments.operand());
    const QByteArray report = junitReport(saved, runFolder(dataHome(), saved.id));
    const QString path = arguments.value("output");
    if (path.isEmpty()) {
        return {arguments.json() ? valuesJson({{"id", saved.id}, {"report", report}}) : report};
    }
    writeFile(path, report);
    return {arguments.json()
                ? valuesJson({{"id", saved.id}, {"path", QFileInfo(path).absoluteFilePath()}})
                : QByteArray()};
}

} // namespace

Subcommand exportCommand() {
    return {"export",
            {"RUN"},
            tr("Write a saved run as a report"),
            {{"format", "junit", "FORMAT"}, {"output", tr("Default: standard output"), "FILE"}},
            exportRun};
}

} // namespace shakedown::cli
