#include "reports/json_report.h"

#include "formats/json.h"
#include "model/verdict.h"

namespace shakedown {
namespace {

QByteArray document(Json content) {
    content["format"] = 1;
    return jsonText(content, 2) + '\n';
}

template <typename Items, typename Convert>
Json listOf(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

Json diagnosisJson(const Diagnosis& diagnosis) {
    return {{"code", diagnosis.code},
            {"summary", diagnosis.summary},
            {"evidence", diagnosis.evidence},
            {"remedy", diagnosis.remedy},
            {"tests", Json::array()}};
}

Json diagnosesJson(const std::optional<Diagnosis>& diagnosis) {
    return diagnosis ? Json::array({diagnosisJson(*diagnosis)}) : Json::array();
}

Json targetJson(const Target& target) {
    return {{"id", target.id},
            {"api", target.api},
            {"device", target.device},
            {"driver", target.driver},
            {"software", target.software}};
}

Json checkJson(const SmokeCheck& check) {
    return {{"name", check.name}, {"status", check.status}, {"detail", check.detail}};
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
    for (const Attempt& attempt : test.attempts) {
        json["attempts"].push_back(
            {{"status", attempt.status}, {"reason", attempt.reason}, {"seconds", attempt.seconds}});
    }
    return json;
}

Json benchmarkJson(const Benchmark& benchmark) {
    const auto& change = benchmark.change;
    return {{"name", benchmark.name},
            {"unit", benchmark.unit},
            {"base", benchmark.base},
            {"head", benchmark.head},
            {"better", benchmark.better},
            {"change", change ? Json(change->estimate) : Json()},
            {"interval", change ? Json{change->low, change->high} : Json()},
            {"verdict", benchmark.verdict},
            {"detail", benchmark.detail}};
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
        if (name != StageName::Base || run.request.base) {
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
    }
    if (run.base) {
        json["base_commit"] = run.base->commit;
    }
    if (run.changes) {
        const auto name = [](const TestId& id) {
            return id.name;
        };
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
              {"diagnoses", diagnosesJson(run.error)},
              {"notes",
               listOf(run.notes, [](const Note& note) { return diagnosisJson(note.diagnosis); })},
              {"messages", listOf(run.messages, messageJson)},
              {"targets", run.target ? Json::array({targetJson(*run.target)}) : Json::array()},
              {"smoke", listOf(run.smoke, checkJson)},
              {"benchmarks", listOf(run.benchmarks, benchmarkJson)},
              {"environment", Json::object()}};
    addRevisions(json, run);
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
                    {"target", run.target},   {"partial", run.partial}, {"summary", run.sentence}};
    };
    return document({{"runs", listOf(runs, runLine)}});
}

QByteArray targetsJson(const std::vector<Target>& targets, const QMap<Api, QString>& unavailable,
                       const QList<Fact>& toolchains) {
    const auto toolchain = [](const Fact& one) {
        return Json{{"id", one.name}, {"title", one.value}};
    };
    const auto reason = [&unavailable](Api api) {
        return Json{{"api", api}, {"detail", unavailable[api]}};
    };
    return document({{"targets", listOf(targets, targetJson)},
                     {"toolchains", listOf(toolchains, toolchain)},
                     {"unavailable", listOf(unavailable.keys(), reason)}});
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

QByteArray valuesJson(const QMap<QString, QString>& values) {
    return document(values);
}

} // namespace shakedown
