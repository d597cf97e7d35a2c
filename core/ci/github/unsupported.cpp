#include "ci/github/unsupported.h"

#include "ci/github/interpolation.h"
#include "model/text.h"

namespace shakedown::github_actions {
namespace {

/// `known` has the keys that are acted on, and those that only matter on GitHub.
QStringList keysBeyond(const Yaml& map, const QString& prefix, const QString& known) {
    const QStringList words = known.split(' ');
    QStringList others;
    for (const Yaml::Member& member : map.members()) {
        if (!words.contains(member.key)) {
            others << prefix + member.key;
        }
    }
    return others;
}

QStringList unknownKeys(const Yaml& workflow, const Yaml& job) {
    QStringList keys = keysBeyond(
        workflow, {}, "name run-name description on env defaults jobs permissions concurrency");
    keys += keysBeyond(job, {},
                       "name needs if runs-on strategy container services env defaults steps "
                       "timeout-minutes uses with secrets outputs permissions concurrency "
                       "environment continue-on-error cancel-timeout-minutes snapshot");
    keys += keysBeyond(job["strategy"], "strategy: ", "matrix fail-fast max-parallel");
    for (const Yaml& level : {workflow, job}) {
        keys += keysBeyond(level["defaults"], "defaults: ", "run");
        keys += keysBeyond(level["defaults"]["run"], "defaults.run: ", "shell working-directory");
    }
    for (const Yaml& step : job["steps"].items()) {
        keys += keysBeyond(step, "steps: ",
                           "id name if run shell working-directory uses with env "
                           "continue-on-error timeout-minutes");
    }
    return keys;
}

} // namespace

QStringList unsupportedIn(const Yaml& workflow, const Yaml& job, const Contexts& contexts) {
    QStringList found = unknownKeys(workflow, job);
    Interpolation interpolation(contexts);
    for (const Value::Member& service : interpolation.value(job["services"]).members()) {
        found << "services: " + service.key;
    }
    const Value container = interpolation.value(job["container"]);
    for (const Value::Member& member : container.members()) {
        if (member.key != "image" && member.key != "env" && member.value.truth() != false &&
            container["image"].truth() != false) {
            found << "container: " + member.key;
        }
    }
    const std::vector<Yaml::Member> needed{{"env", workflow["env"]},
                                           {"env", job["env"]},
                                           {"runs-on", job["runs-on"]},
                                           {"container", job["container"]},
                                           {"services", job["services"]}};
    for (const Yaml::Member& part : needed) {
        Interpolation ofPart(contexts);
        ofPart.value(part.value);
        for (const QString& name : ofPart.lacks().unknowns) {
            found << part.key + ": " + name;
        }
    }
    if (interpolation.condition(job["if"]) == StepCondition::Fails) {
        found << tr("if: CI would skip this job on %1")
                     .arg(contexts.values["github"]["event_name"].text());
    }
    return found;
}

} // namespace shakedown::github_actions
