#include "cli/commands.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/exports.h"
#include "reports/json_report.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

Answer exportRun(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const QString name = arguments.value("format", nameOf(ExportFormat::JUnit));
    const std::optional<ExportFormat> format = fromName<ExportFormat>(name.toStdString());
    if (!format) {
        throw usageError(tr("There is no export format “%1”. Use one of: %2.")
                             .arg(name, allNames<ExportFormat>().join(", ")));
    }
    const Run saved = Store(dataHome()).load(arguments.operand());
    const QByteArray report = exported(saved, runFolder(dataHome(), saved.id), *format);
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
            {{"format", tr("junit (the default), html, markdown or csv"), "FORMAT"},
             {"output", tr("Default: standard output"), "FILE"}},
            exportRun};
}

} // namespace shakedown::cli
