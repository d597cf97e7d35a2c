#include "reports/json_report.h"

#include "model/verdict.h"
#include "reports/cause_json.h"
#include "reports/ci_json.h"
#include "reports/json_document.h"
#include "reports/measure_json.h"
#include "reports/setup_json.h"

namespace shakedown {
namespace {

using report::diagnosisJson;
using report::document;
using report::listOf;

Json diagnosesJson(const std::optional<Diagnosis>& diagnosis) {
    return diagnosis ? Json::array({diagnosisJson(*diagnosis)}) : Json::array();
}

Json targetJson(const Target& target) {
    return {{"id", target.id},
            {"api", target.api},
            {"device", target.device},
            {"driver", target.driver},
            {"software", target.software},
            {"device_id", deviceIdOf(target)},
            {"architecture", target.architecture},
            {"memory", target.memory},
            {"runtime", target.runtime},
            {"uuid", target.uuid},
            {"pci", target.pci},
            {"facts", target.facts}};
}

Json checkJson(const SmokeCheck& check) {
    Json json{{"name", check.name},
              {"status", check.status},
              {"detail", check.detail},
              {"seconds", check.seconds}};
    if (check.value) {
        json["value"] = check.value;
        json["unit"] = check.unit;
    }
    return json;
}

Json testJson(const TestResult& test) {
    Json json{{"name", test.id.name},      {"entry", test.id.entry},
              {"status", test.status},     {"reason", test.reason},
              {"seconds", test.seconds},   {"message", test.failure.message},
              {"file", test.failure.file}, {"line", test.failure.line}};
    if (!test.failure.expected.isEmpty() || !test.failure.actual.isEmpty()) {
        json["expected"] = test.failure.expected;
        json["actual"] = test.failure.actual;
    }
    if (!test.caveat.isEmpty()) {
        json["caveat"] = test.caveat;
    }
    if (test.gpu) {
        json["gpu"] = test.gpu;
        json["gpu_of_program"] = test.gpuOfProgram;
    }
    for (const Attempt& attempt : test.attempts) {
        json["attempts"].push_back(
            {{"status", attempt.status}, {"reason", attempt.reason}, {"seconds", attempt.seconds}});
    }
    return json;
}

Json messageJson(const BuildMessage& message) {
    return {{"severity", message.severity},
            {"file", message.file},
            {"line", message.line},
            {"text", message.text}};
}

/// Every stage, in order: those that the run did not reach or need are skipped.
Json stagesJson(const Run& run, const QString& folder) {
    Json list = Json::array();
    for (std::size_t i = 0; i < namesOf(StageName{}).size(); ++i) {
        const auto name = static_cast<StageName>(i);
        const auto found = std::ranges::find(run.stages, name, &Stage::name);
        const Stage stage = found == run.stages.end() ? Stage() : *found;
        if (run.plans(name) || name == StageName::Benchmarks) {
            list.push_back({{"name", name},
                            {"status", stage.status.value_or(Status::Skipped)},
                            {"seconds", stage.seconds},
                            {"log", stage.log.isEmpty() ? QString() : folder + "/" + stage.log}});
        }
    }
    return list;
}

void addRevisions(Json& json, const Run& run) {
    if (run.head) {
        json["commit"] = run.head->commit;
        json["uncommitted"] = !run.head->snapshot.isEmpty();
        json["workspace"] = run.workspace;
        json["from_fork"] = run.head->fromFork;
        if (const std::optional<Merge>& merge = run.head->merge) {
            json["merge"] = {
                {"into", merge->into}, {"into_commit", merge->intoCommit}, {"head", merge->head}};
        }
    }
    if (run.baseTarget) {
        json["base_target"] = targetJson(*run.baseTarget);
    }
    if (run.base) {
        json["base_commit"] = run.base->commit;
    }
    const auto name = [](const TestId& id) {
        return id.name;
    };
    if (run.control) {
        json["control"] = {{"pass_anyway", listOf(run.control->passAnyway, name)},
                           {"need_device", run.control->needDevice}};
    }
    if (run.changes) {
        json["changes"] = {{"newly_failing", listOf(run.changes->newlyFailing, name)},
                           {"fixed", listOf(run.changes->fixed, name)},
                           {"still_failing", listOf(run.changes->stillFailing, name)}};
    }
}

} // namespace

QByteArray runJson(const Run& run, const QString& folder) {
    const Totals& totals = run.totals;
    Json json{{"id", run.id},
              {"verdict", run.verdict},
              {"summary", headlineOf(run).sentence},
              {"exact", run.isExact()},
              {"partial", run.request.isPartial()},
              {"seconds", run.seconds},
              {"stages", stagesJson(run, folder)},
              {"totals",
               {{"total", totals.total()},
                {"passed", totals.passed},
                {"failed", totals.failed},
                {"skipped", totals.skipped},
                {"excluded", run.testsWith(Reason::Excluded)}}},
              {"tests", listOf(run.tests, testJson)},
              {"entries", Json::array()},
              {"diagnoses", report::diagnosesJson(run)},
              {"notes",
               listOf(run.notes, [](const Note& note) { return diagnosisJson(note.diagnosis); })},
              {"messages", listOf(run.messages, messageJson)},
              {"targets", run.target ? Json::array({targetJson(*run.target)}) : Json::array()},
              {"smoke", listOf(run.smoke, checkJson)},
              {"requirements", listOf(run.requirements, report::requirementJson)},
              {"dependencies", listOf(run.dependencies, report::dependencyJson)},
              {"environment", Json::object()}};
    addRevisions(json, run);
    json.update(report::measuresJson(run));
    json.update(report::ciJson(run, folder));
    json.update(report::inquiriesJson(run, folder));
    for (const auto& [test, cause] : run.causeIndex.asKeyValueRange()) {
        json["tests"][run.testIndex.value(test)]["group"] = run.causes[cause].title;
    }
    if (const std::optional<GpuUse> use = run.gpuUse()) {
        json["gpu"] = use;
    }
    if (run.request.repetition.shuffle) {
        json["seed"] = run.request.repetition.seed;
    }
    for (const auto& [name, entry] : run.entries.asKeyValueRange()) {
        json["entries"].push_back({{"name", name},
                                   {"status", entry.status},
                                   {"framework", entry.framework},
                                   {"labels", entry.labels}});
    }
    for (const Fact& fact : run.facts) {
        json["environment"][fact.name.toStdString()] = fact.value;
    }
    return document(std::move(json));
}

QByteArray runsJson(const std::vector<RunSummary>& runs) {
    const auto runLine = [](const RunSummary& run) {
        return Json{{"id", run.id},           {"commit", run.commit},   {"verdict", run.verdict},
                    {"started", run.started}, {"project", run.project}, {"revision", run.revision},
                    {"target", run.target},   {"partial", run.partial}, {"summary", run.sentence},
                    {"pinned", run.pinned}};
    };
    return document({{"runs", listOf(runs, runLine)}});
}

QByteArray targetsJson(const std::vector<Target>& targets, const QMap<Api, QString>& unavailable,
                       const QList<Fact>& toolchains) {
    MachineReport machine{.targets = targets, .toolchains = toolchains};
    for (const auto& [api, why] : unavailable.asKeyValueRange()) {
        machine.problems.insert(api, {.summary = why});
    }
    return machineJson(machine);
}

QByteArray machineJson(const MachineReport& machine) {
    Json json{{"targets", listOf(machine.targets, targetJson)},
              {"devices", Json::array()},
              {"saved_targets", Json::array()},
              {"toolchains", listOf(machine.toolchains,
                                    [](const Fact& one) {
                                        return Json{{"id", one.name}, {"title", one.value}};
                                    })},
              {"unavailable", Json::array()},
              {"notes", Json::array()}};
    for (const MachineReport::Device& device : machine.devices) {
        json["devices"].push_back({{"name", device.title}, {"targets", device.targets}});
    }
    for (const auto& [name, choice] : machine.saved.asKeyValueRange()) {
        json["saved_targets"].push_back(
            {{"id", name}, {"device", choice.device}, {"summary", summaryOf(choice)}});
    }
    for (const auto& [api, why] : machine.problems.asKeyValueRange()) {
        if (std::ranges::count(machine.targets, api, &Target::api) > 0) {
            json["notes"].push_back(diagnosisJson(why));
        } else {
            json["unavailable"].push_back({{"api", api},
                                           {"detail", why.summary},
                                           {"cause", why.code},
                                           {"remedy", why.remedy}});
        }
    }
    return document(std::move(json));
}

QByteArray gridJson(const TargetGrid& grid, const std::vector<Run>& runs) {
    Json json{{"verdict", grid.verdict},
              {"summary", grid.sentence},
              {"targets", Json::array()},
              {"runs", Json::array()},
              {"grid", Json::array()}};
    for (const Run& run : runs) {
        if (run.target) {
            json["targets"].push_back(targetJson(*run.target));
        }
        json["runs"].push_back({{"id", run.id},
                                {"commit", run.head.value_or(Revision()).commit},
                                {"target", run.request.target},
                                {"verdict", run.verdict},
                                {"summary", headlineOf(run).sentence},
                                {"diagnoses", report::diagnosesJson(run)}});
    }
    for (const GridRow& row : grid.rows) {
        Json statuses;
        for (qsizetype at = 0; at < row.cells.size(); ++at) {
            statuses[grid.columns[at].target.toStdString()] = row.cells[at];
        }
        json["grid"].push_back(
            {{"entry", row.test.entry}, {"name", row.test.name}, {"status", statuses}});
    }
    return document(std::move(json));
}

QByteArray smokeJson(const Target& target, const std::vector<SmokeCheck>& checks, Verdict verdict) {
    return document({{"verdict", verdict},
                     {"targets", Json::array({targetJson(target)})},
                     {"smoke", listOf(checks, checkJson)}});
}

QByteArray failureJson(const std::optional<Diagnosis>& diagnosis) {
    return document({{"verdict", diagnosis ? Verdict::Error : Verdict::Cancelled},
                     {"diagnoses", diagnosesJson(diagnosis)}});
}

QByteArray explanationJson(const Explanation& explanation) {
    return document(report::explanationJson(explanation));
}

QByteArray valuesJson(const QMap<QString, QString>& values) {
    return document(values);
}

} // namespace shakedown
