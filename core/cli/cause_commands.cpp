// The commands that look for the cause of a failure: explain, triage and bisect.
#include "cli/commands.h"
#include "jobs/bisect.h"
#include "jobs/explain_file.h"
#include "jobs/project.h"
#include "jobs/triage.h"
#include "model/bisect_verdict.h"
#include "model/text.h"
#include "process/files.h"
#include "recipe/recipe_file.h"
#include "reports/cause_text.h"
#include "reports/json_report.h"
#include "store/store.h"

#include <QDir>

namespace shakedown::cli {
namespace {

/// Without those that make no sense for a job which repeats tests by itself, on one target.
QList<QCommandLineOption> inquiryOptions(const QStringList& alsoUnwanted = {}) {
    const QStringList unwanted =
        alsoUnwanted +
        QStringList{"watch", "until-failure", "control", "coverage", "benchmarks", "time-build"};
    QList<QCommandLineOption> options = runOptions();
    options.removeIf([&unwanted](const QCommandLineOption& one) {
        return unwanted.contains(one.names().last());
    });
    return options;
}

RunRequest requestForOneTarget(const Arguments& arguments) {
    RunRequest request = runRequestFrom(arguments);
    if (std::exchange(request.targets, {}).size() > 1) {
        throw usageError(tr("This command takes one target."));
    }
    return request;
}

Answer explainCommand(const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.has("log") == arguments.has("binary")) {
        throw usageError(tr("`explain` needs either --log or --binary."));
    }
    const QString recipe = arguments.value("recipe");
    const Variables environment = arguments.variables("env");
    const Explanation explanation =
        arguments.has("log")
            ? explainLog(arguments.value("log"),
                         recipe.isEmpty() ? Recipe() : readRecipe(recipe, recipe), environment,
                         stop)
            : explainBinary(arguments.value("binary"), QDir::currentPath(), environment, stop);
    return {arguments.json() ? explanationJson(explanation) : explanationText(explanation).toUtf8(),
            explanation.foundProblem() ? Exit::Failed : Exit::Good};
}

Answer triageCommand(const Arguments& arguments, const std::stop_token& stop) {
    if (!arguments.has("base")) {
        throw usageError(tr("`triage` needs --base."));
    }
    Triaged done =
        runAndTriage(requestForOneTarget(arguments), arguments.value("base"), showProgress, stop);
    // The saved run has passed, but this command has not.
    if (done.run.verdict == Verdict::Passed && (stop.stop_requested() || done.obstacle)) {
        done.run.apply(RunFinished{done.obstacle ? Verdict::Error : Verdict::Cancelled,
                                   done.run.seconds, done.obstacle});
    }
    const Exit exit = done.obstacle ? Exit::Blocked : exitFor(done.run.verdict, done.run.errorKind);
    return {reportOf(done.run, arguments), stop.stop_requested() ? Exit::Interrupted : exit};
}

RunRequest bisectRequestFrom(const Arguments& arguments) {
    using Kind = BisectGoal::Kind;
    if (arguments.operands().isEmpty() || !arguments.has("good") || !arguments.has("bad")) {
        throw usageError(tr("`bisect` needs REPO, --good and --bad, or --resume."));
    }
    const QMap<QString, Kind> kinds{
        {"test", Kind::Test}, {"benchmark", Kind::Benchmark}, {"build", Kind::Build}};
    QStringList given = kinds.keys();
    given.removeIf([&arguments](const QString& option) { return !arguments.has(option); });
    if (given.size() != 1) {
        throw usageError(tr("`bisect` needs one of --test, --benchmark and --build."));
    }
    RunRequest request = requestForOneTarget(arguments);
    request.ref = arguments.value("bad");
    request.bisect = {.kind = kinds.value(given.first()),
                      .name = arguments.value("test") + arguments.value("benchmark"),
                      .good = arguments.value("good")};
    return request;
}

Answer bisectCommand(const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.has("resume") && (arguments.has("good") || arguments.has("bad"))) {
        throw usageError(tr("--resume goes on with the run's own --good and --bad."));
    }
    const EventSink progress = [shown = qsizetype(0)](const Event& event) mutable {
        showProgress(event);
        if (const auto* state = std::get_if<Bisection>(&event);
            state != nullptr && state->steps.size() > shown) {
            shown = state->steps.size();
            const BisectStep& step = state->steps.last();
            tell(QString("  %1 is %2").arg(step.revision.shortCommit(), nameOf(step.mark)));
        }
    };
    const Run run = arguments.has("resume")
                        ? resumeBisect(arguments.value("resume"), progress, stop)
                        : bisect(bisectRequestFrom(arguments), progress, stop);
    QByteArray output = reportOf(run, arguments);
    if (canResumeBisect(run)) {
        tell(tr("To go on: shakedown-cli bisect --resume %1").arg(run.id));
    } else if (!arguments.json() && run.bisection && !run.bisection->patch.file.isEmpty()) {
        output += '\n' + readFile(runFolder(dataHome(), run.id) + "/" + run.bisection->patch.file);
    }
    return {output,
            run.verdict == Verdict::Failed ? Exit::Good : exitFor(run.verdict, run.errorKind)};
}

} // namespace

std::vector<Subcommand> causeCommands() {
    const QList<QCommandLineOption> bisectOptions{
        {"good", tr("A revision at which all was well"), "R"},
        {"bad", tr("A later one at which it is not"), "R"},
        {"test", tr("The entry or case that fails"), "NAME"},
        {"benchmark", tr("The benchmark that is slower"), "NAME"},
        {"build", tr("It is the build that fails")},
        {"resume", tr("Go on with a bisection that was stopped"), "RUN"}};
    return {{"triage",
             {"REPO"},
             tr("Run, then find by experiment why tests fail"),
             QList<QCommandLineOption>{{"base", tr("The branch that --ref is meant for"), "R"}} +
                 inquiryOptions(),
             triageCommand},
            {"bisect",
             {"[REPO]"},
             tr("Find the commit that broke a test, the build or a benchmark"),
             bisectOptions + inquiryOptions({"ref", "status", "retries", "budget"}),
             bisectCommand},
            {"explain",
             {},
             tr("Find known failures in a log, or what keeps a program from starting"),
             {{"log", tr("The output of any build or test run"), "FILE"},
              {"binary", tr("A Windows or Linux program or library. It is not run"), "FILE"},
              {"env", tr("A variable that the program would have; may be repeated"), "K=V"},
              {"recipe", tr("A shakedown.json with further signatures"), "FILE"}},
             explainCommand}};
}

} // namespace shakedown::cli
