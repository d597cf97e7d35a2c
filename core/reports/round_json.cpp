#include "reports/json_document.h"
#include "reports/round_reports.h"

namespace shakedown::qa {
namespace {

Json releaseAsJson(const Release& release) {
    return {{"version", release.version},
            {"revision", release.revision},
            {"commit", release.commit},
            {"uncommitted_changes", !release.changes.isEmpty()},
            {"refs", release.refs}};
}

Json machineAsJson(const Machine& machine) {
    return {{"host", machine.host},
            {"system", machine.system},
            {"device_id", machine.deviceId},
            {"hardware", machine.hardware},
            {"driver", machine.driver}};
}

Json signOffAsJson(const Standing& standing) {
    const SignOff* signOff = standing.signOff();
    if (signOff == nullptr) {
        return nullptr;
    }
    const QStringList whyStale = standing.whyStale();
    return {{"person", signOff->person},
            {"time", signOff->time},
            {"remark", signOff->remark},
            {"release", releaseAsJson(signOff->release)},
            {"package_versions", signOff->packageVersions},
            {"machines", report::listOf(signOff->machines, machineAsJson)},
            {"stale", !whyStale.isEmpty()},
            {"why_stale", whyStale}};
}

Json cellAsJson(const Check& check, const GridCell& cell) {
    const CellResult result = cell.result.value_or(CellResult());
    Json json{{"name", check.name},
              {"kind", check.kind()},
              {"required", !check.optional},
              {"once", check.once},
              {"status", cell.status},
              {"obstacle", cell.status == CellStatus::Blocked ? result.obstacle : Obstacle::None},
              {"detail", detailOf(cell)},
              {"failed_before", cell.failedBefore},
              {"run", result.run},
              {"package_version", result.packageVersion},
              {"machine", nullptr},
              {"waiver", nullptr}};
    if (cell.result) {
        json["machine"] = machineAsJson(result.machine);
        json["time"] = result.time;
        json["seconds"] = result.seconds;
    }
    if (check.isManual()) {
        json["person"] = result.person;
        json["screenshots"] = result.screenshots;
    }
    if (cell.waiver) {
        json["waiver"] = {{"person", cell.waiver->person},
                          {"time", cell.waiver->time},
                          {"reason", cell.waiver->reason},
                          {"status", cell.result ? result.status : CellStatus::Pending},
                          {"detail", result.detail}};
    }
    return json;
}

Json lineAsJson(const GridLine& line, const QList<Check>& checks) {
    Json cells = Json::array();
    for (qsizetype at = 0; at < checks.size(); ++at) {
        if (line.cells.at(at).applies) {
            cells.push_back(cellAsJson(checks.at(at), line.cells.at(at)));
        }
    }
    return {{"name", line.entry.name}, {"status", line.status},       {"detail", line.detail},
            {"run", line.run},         {"fields", line.entry.fields}, {"checks", std::move(cells)}};
}

} // namespace

QByteArray roundJson(const Standing& standing) {
    const Round& round = standing.round;
    const auto entryAsJson = [&round](const GridLine& line) {
        return lineAsJson(line, round.checklist.checks);
    };
    return report::document({{"id", round.id},
                             {"verdict", standing.grid.verdict},
                             {"summary", standing.grid.sentence},
                             {"detail", standing.grid.detail},
                             {"commit", round.release.commit},
                             {"exact", true},
                             {"started", round.started},
                             {"checklist", round.checklist.name},
                             {"channel", round.request.channel},
                             {"release", releaseAsJson(round.release)},
                             {"package_versions", standing.grid.packageVersions},
                             {"outdated", standing.outdated},
                             {"sign_off", signOffAsJson(standing)},
                             {"cells", report::listOf(standing.grid.lines, entryAsJson)}});
}

} // namespace shakedown::qa
