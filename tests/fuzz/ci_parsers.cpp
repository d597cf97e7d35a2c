// core/ci.
#include "ci/definitions.h"
#include "ci/evidence.h"
#include "ci/github/evaluation.h"
#include "ci/github/functions.h"
#include "ci/plan.h"
#include "ci/step_script.h"
#include "fuzz/lines.h"
#include "fuzz/parsers.h"

#include <QFileInfo>

namespace shakedown::fuzz {
namespace {

JobFolders foldersOfJob() {
    static const QString top = QFileInfo(saved("top", {})).path();
    return {top + "/lib/lib", top + "/home", top + "/temp", top + "/tools", top + "/borrowed"};
}

qsizetype readOutput(const QByteArray& bytes) {
    qsizetype found = 0;
    const auto count = [&found](const auto&) {
        ++found;
    };
    OutputReader reader({count, count});
    readLines(bytes, reader);
    return reader.cutShort() ? 0 : found;
}

qsizetype readLog(const QByteArray& bytes) {
    return std::ranges::count_if(
        readCiLog(saved("job.log", bytes), {}, {}), [](const CiEvidence& job) {
            return job.report.provider != CiProvider::Unknown && job.showsFailure();
        });
}

qsizetype readResults(const QByteArray& bytes) {
    const auto jobs = readEvidence({saved("results", bytes)}, foldersOfJob().temporary, {}, {});
    return jobs.at(0).problems.isEmpty() ? std::ssize(jobs.at(0).tests) : 0;
}

/// A sample holds several files, each after a line such as `==> .travis.yml`.
QMap<QString, QByteArray> filesOfRepository(const QByteArray& bytes) {
    QMap<QString, QByteArray> files;
    QString path;
    for (const QByteArray& line : bytes.split('\n')) {
        if (line.startsWith("==> ")) {
            path = line.mid(4).trimmed();
        } else {
            files[path] += line + '\n';
        }
    }
    return files;
}

qsizetype walkThrough(const CiJob& job, StepEnd end) {
    qsizetype found = 0;
    const std::unique_ptr<StepSequence> sequence = job.begin(foldersOfJob());
    while (const std::optional<CiStep> step = sequence->next()) {
        found += step->problem.isEmpty() ? 1 : 0;
        if (!step->action.isEmpty()) {
            planStep(*step, {.folders = foldersOfJob()});
        }
        sequence->finished({.end = end});
    }
    return found;
}

qsizetype readJobs(const QByteArray& bytes) {
    const QMap<QString, QByteArray> files = filesOfRepository(bytes);
    const auto read = [files](const QString& path) {
        return files.contains(path) ? std::optional(files[path]) : std::nullopt;
    };
    const auto borrow = [read](const RepositoryRef&, const QString& path) {
        return read(path);
    };
    const CiTrigger trigger{.repository = "acme/lib", .commit = "c0ffee", .branch = "main"};
    const CiDefinitions found = readDefinitions({trigger, files.keys(), read, borrow});
    qsizetype steps = 0;
    // A matrix can have hundreds of jobs that are much alike.
    const std::size_t stride = 1 + found.jobs.size() / 6;
    for (std::size_t i = 0; i < found.jobs.size(); i += stride) {
        steps += walkThrough(found.jobs[i], i % 2 == 0 ? StepEnd::Passed : StepEnd::Failed);
    }
    return found.problems.isEmpty() ? steps : 0;
}

qsizetype readExpression(const QByteArray& bytes) {
    using github_actions::Value;
    static const Value contexts = Value::object(
        {{"data", github_actions::fromJsonText(R"({"os": "Linux", "tools": [{"v": [1, 2]}, 7]})")},
         {"vars", Value::unknown("vars")}});
    const Value result = evaluate(parseExpression(QString::fromUtf8(bytes), contexts), {contexts});
    return result.isUnknown() ? 0 : toJsonText(result).size();
}

/// The script is only planned, never run. Each that it calls is a sample.
Parser scriptParser(const QString& name, const QString& shell) {
    const auto called = [](const QString& path) {
        const QByteArrayList found = samplesIn("scripts", {"called." + QFileInfo(path).suffix()});
        return found.isEmpty() ? std::nullopt : std::optional(found.first());
    };
    const auto read = [shell, called](const QByteArray& bytes) {
        const CiStep step{.script = QString::fromUtf8(bytes),
                          .shell = shell,
                          .environment = {{"RUNNER_OS", "Linux"}}};
        const StepPlan plan = planStep(step, {foldersOfJob(), called});
        return plan.packages.size();
    };
    return {name, read, samplesIn("scripts", {"*." + name}), 8};
}

qsizetype readLoggingCommands(const QByteArray& bytes) {
    StepOutcome outcome;
    for (const QString& line : QString::fromUtf8(bytes).split('\n')) {
        readLoggingCommand(line, outcome);
    }
    return outcome.environment.size() + outcome.outputs.size();
}

} // namespace

std::vector<Parser> ciParsers() {
    std::vector<Parser> all{
        {"step-output", readOutput, samplesIn("output")},
        {"ci-log", readLog, samplesIn("logs")},
        {"result-file", readResults, samplesIn("results")},
        {"github-expression", readExpression,
         samplesIn(".", {"expressions.txt"}).value(0).trimmed().split('\n')},
        {"logging-command",
         readLoggingCommands,
         {"::set-output name=a::b%0Ac\n::add-path::/x\n::set-env name=A::1",
          "##vso[task.setvariable variable=a;isOutput=true]b\n##vso[task.prependpath]/x"}},
        scriptParser("sh", "bash -e {0}"),
        scriptParser("cmd", "cmd /C {0}"),
        scriptParser("ps1", "pwsh -command {0}"),
    };
    for (const QString system : {"github", "appveyor", "azure", "circleci", "gitlab", "travis"}) {
        all.push_back({system, readJobs, samplesIn("definitions", {system + "*"}), 4});
    }
    return all;
}

} // namespace shakedown::fuzz
