#include "reports/cause_json.h"
#include "reports/json_document.h"

namespace shakedown::report {
namespace {

Json testNamesJson(const QList<TestId>& tests) {
    return listOf(tests, [](const TestId& test) { return test.name; });
}

Json libraryJson(const LibraryLine& line) {
    return {{"depth", line.depth},
            {"name", line.name},
            {"state", line.state},
            {"detail", line.detail},
            {"delayed", line.delayed}};
}

Json stackJson(const Stack& stack) {
    return {{"title", stack.title}, {"frames", listOf(stack.frames, [](const Frame& frame) {
                                         return Json{{"function", frame.function},
                                                     {"file", frame.file},
                                                     {"line", frame.line},
                                                     {"module", frame.module}};
                                     })}};
}

Json fixJson(const Fix& fix) {
    return {{"title", fix.title},
            {"library_folders", fix.libraryFolders},
            {"defines", fix.defines},
            {"env", fix.environment},
            {"jobs", fix.jobs},
            {"build_type", fix.buildType},
            {"target", fix.target},
            {"use", fix.uses},
            {"accept", fix.acceptedSha256}};
}

Json causeJson(const Cause& cause) {
    Json json = diagnosisJson(cause.diagnosis);
    json.update({{"tests", testNamesJson(cause.tests)},
                 {"advice", cause.advice},
                 {"fixes", listOf(cause.fixes, fixJson)},
                 {"libraries", listOf(cause.libraries, libraryJson)},
                 {"searched", cause.searched},
                 {"stacks", listOf(cause.stacks, stackJson)}});
    return json;
}

Json findingJson(const TestFinding& finding) {
    return {{"test", finding.test.name},
            {"entry", finding.test.entry},
            {"cause", finding.origin},
            {"detail", finding.detail},
            {"polluters", testNamesJson(finding.polluters)},
            {"experiments", listOf(finding.experiments, [](const Experiment& one) {
                 return Json{{"name", one.title},
                             {"failed", one.failed},
                             {"tries", one.tries},
                             {"detail", countOf(one)}};
             })}};
}

} // namespace

Json diagnosisJson(const Diagnosis& diagnosis) {
    return {{"code", diagnosis.code},
            {"summary", diagnosis.summary},
            {"evidence", diagnosis.evidence},
            {"remedy", diagnosis.remedy},
            {"tests", Json::array()}};
}

Json diagnosesJson(const Run& run) {
    std::vector<Cause> causes = joinedCauses(run.causes);
    std::ranges::stable_sort(causes, {}, [&run](const Cause& cause) {
        return std::pair(!run.error || cause.diagnosis.summary != run.error->summary, cause.advice);
    });
    Json list = listOf(causes, causeJson);
    if (run.error && run.causeOfError() == nullptr) {
        list.insert(list.begin(), diagnosisJson(*run.error));
    }
    return list;
}

Json inquiriesJson(const Run& run, const QString& folder) {
    Json json = Json::object();
    if (run.plans(StageName::Triage)) {
        json["findings"] = listOf(run.findings, findingJson);
    }
    if (run.request.bisect) {
        const Bisection state = run.bisection.value_or(Bisection());
        json["first_bad"] = state.firstBad() != nullptr ? Json(state.firstBad()->commit) : Json();
        json["bisect"] = {
            {"goal", run.request.bisect->kind},
            {"name", run.request.bisect->name},
            {"tries", state.tries},
            {"suspects", listOf(state.suspects, [](const Revision& one) { return one.commit; })},
            {"patch", state.patch.file.isEmpty() ? QString() : folder + "/" + state.patch.file},
            {"steps", listOf(state.steps, [](const BisectStep& step) {
                 return Json{{"commit", step.revision.content()},
                             {"subject", step.revision.subject},
                             {"mark", step.mark},
                             {"detail", step.detail}};
             })}};
    }
    return json;
}

Json explanationJson(const Explanation& explanation) {
    return {{"summary", explanation.sentence},
            {"diagnoses", listOf(explanation.causes, causeJson)},
            {"libraries", listOf(explanation.libraries, libraryJson)}};
}

} // namespace shakedown::report
