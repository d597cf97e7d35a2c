#include "model/text.h"
#include "reports/csv_writer.h"
#include "reports/junit_writer.h"
#include "reports/round_cells.h"
#include "reports/round_sheet.h"

namespace shakedown::qa {
namespace {

QByteArray roundCsv(const Standing& standing, const QLocale& locale) {
    report::CsvWriter csv(locale);
    csv.addRow({"entry", "check", "required", "status", "obstacle", "detail", "seconds", "time",
                "package_version", "host", "hardware", "driver", "person", "run", "round", "commit",
                "verdict", "outdated"});
    const Round& round = standing.round;
    const QStringList ofRound{csv.cell(round.id), csv.cell(round.release.commit),
                              nameOf(standing.grid.verdict), csv.cell(standing.outdated.join(' '))};
    for (const auto& [entry, check, cell] : listedCells(standing)) {
        const CellResult result = cell->result.value_or(CellResult());
        const bool timed = !result.run.isEmpty() || result.seconds > 0;
        csv.addRow(QStringList{csv.cell(entry), csv.cell(check->name),
                               check->optional ? "no" : "yes", nameOf(cell->status),
                               cell->status == CellStatus::Blocked ? nameOf(result.obstacle) : "",
                               csv.cell(detailOf(*cell)),
                               timed ? csv.cell(result.seconds) : QString(),
                               result.time.toUTC().toString(Qt::ISODate),
                               csv.cell(result.packageVersion), csv.cell(result.machine.host),
                               csv.cell(result.machine.hardware), csv.cell(result.machine.driver),
                               csv.cell(cell->waiver ? cell->waiver->person : result.person),
                               csv.cell(result.run)} +
                   ofRound);
    }
    return csv.bytes();
}

report::JUnitCase junitCaseOf(const Check& check, const GridCell& cell) {
    report::JUnitCase one{.name = check.name,
                          .type = nameOf(cell.status),
                          .seconds = cell.result ? cell.result->seconds : 0};
    if (cell.status == CellStatus::Passed) {
        return one;
    }
    one.failure.message = cell.waiver ? detailOf(cell)
                                      : dotted({check.optional ? tr("Optional") : QString(),
                                                wordFor(cell), detailOf(cell).trimmed()});
    if (check.optional || cell.waiver) {
        one.element = "skipped";
        one.failure.message = one.failure.message.simplified(); // A skip has only its first line.
    } else {
        one.element = cell.status == CellStatus::Failed ? "failure" : "error";
    }
    return one;
}

QByteArray roundJunit(const Standing& standing) {
    const Round& round = standing.round;
    report::JUnitResults results{.name = roundSubject(standing),
                                 .started = round.started,
                                 .properties = {{"round", round.id},
                                                {"commit", round.release.commit},
                                                {"sign-off", standing.signOffText()}}};
    bool showsRed = false;
    for (const auto& [entry, check, cell] : listedCells(standing)) {
        const report::JUnitCase one = junitCaseOf(*check, *cell);
        results.suites[entry.isEmpty() ? "shakedown.once" : entry].push_back(one);
        results.seconds += one.seconds;
        showsRed = showsRed || one.element == "failure" || one.element == "error";
    }
    if (standing.grid.verdict != RoundVerdict::Passed && !showsRed) {
        results.suites["shakedown.round"].push_back(
            {"The round passes", "error", nameOf(standing.grid.verdict), {standing.grid.sentence}});
    }
    if (!standing.outdated.isEmpty()) {
        results.suites["shakedown.round"].push_back(
            {"The round is current", "error", "outdated", {standing.outdated.join(' ')}});
    }
    return report::junitXml(results, {});
}

} // namespace

QByteArray exported(const RoundReport& report, ExportFormat format, const QLocale& locale) {
    switch (format) {
    case ExportFormat::Markdown:
        return sheetMarkdown(sheetOf(report)).toUtf8();
    case ExportFormat::Html:
        return sheetHtml(sheetOf(report));
    case ExportFormat::Csv:
        return roundCsv(report.standing, locale);
    case ExportFormat::JUnit:
        break;
    }
    return roundJunit(report.standing);
}

} // namespace shakedown::qa
