#include "cli/commands.h"
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/exports.h"
#include "reports/json_report.h"
#include "reports/round_reports.h"
#include "store/rounds.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

constexpr const char* bundleFormat = "bundle";

Answer pathAnswer(const Arguments& arguments, const QString& path, const QByteArray& text) {
    return {arguments.json() ? valuesJson({{"id", arguments.operand()},
                                           {"path", QFileInfo(path).absoluteFilePath()}})
                             : text};
}

Answer exportAsBundle(const Arguments& arguments, const std::stop_token& stop) {
    const QString id = arguments.operand();
    const QString path = arguments.value("output", id + '.' + qa::bundleSuffix);
    qa::exportBundle(id, path, stop);
    return pathAnswer(arguments, path,
                      arguments.has("output") ? QByteArray() : path.toUtf8() + '\n');
}

QByteArray savedReport(const QString& id, ExportFormat format, const std::stop_token& stop) {
    if (!qa::Rounds(dataHome()).has(id)) {
        return exported(Store(dataHome()).load(id), runFolder(dataHome(), id), format);
    }
    const qa::Standing standing = qa::standingOf(id, stop);
    return qa::exported({standing, qa::nightsBefore(standing.round, qa::shownNights),
                         qa::roundFolder(dataHome(), id)},
                        format);
}

Answer exportSaved(const Arguments& arguments, const std::stop_token& stop) {
    const QString name = arguments.value("format", nameOf(ExportFormat::JUnit));
    if (name == bundleFormat) {
        return exportAsBundle(arguments, stop);
    }
    const std::optional<ExportFormat> format = fromName<ExportFormat>(name.toStdString());
    if (!format) {
        throw usageError(tr("There is no export format “%1”. Use one of: %2.")
                             .arg(name, (allNames<ExportFormat>() << bundleFormat).join(", ")));
    }
    const QString id = arguments.operand();
    const QByteArray report = savedReport(id, *format, stop);
    const QString path = arguments.value("output");
    if (path.isEmpty()) {
        return {arguments.json() ? valuesJson({{"id", id}, {"report", report}}) : report};
    }
    writeFile(path, report);
    return pathAnswer(arguments, path, {});
}

} // namespace

Subcommand exportCommand() {
    return {"export",
            {"RUN"},
            tr("Write a saved run or a checklist's round as a report or a bundle"),
            {{"format", tr("junit (the default), html, markdown, csv or bundle"), "FORMAT"},
             {"output", tr("Default: standard output, or RUN.shakedown for a bundle"), "FILE"}},
            exportSaved};
}

} // namespace shakedown::cli
