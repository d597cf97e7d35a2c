#include "cli/arguments.h"

#include "model/text.h"

#include <QFileInfo>

#include <cmath>

namespace shakedown::cli {

Error usageError(const QString& summary) {
    return Error::input(
        {.code = "usage", .summary = summary, .remedy = tr("See `shakedown-cli --help`.")});
}

Arguments::Arguments(const QStringList& words, const QStringList& operands,
                     const QList<QCommandLineOption>& options) {
    m_parser.addOptions(options);
    for (const QCommandLineOption& option : options) {
        m_known += option.names();
    }
    m_parser.addOption(QCommandLineOption("json"));
    if (!m_parser.parse(words)) {
        throw usageError(m_parser.errorText());
    }
    const QStringList given = m_parser.positionalArguments();
    if (given.size() > operands.size() && !operands.join(' ').endsWith("...")) {
        throw usageError(tr("Unexpected argument “%1”.").arg(given[operands.size()]));
    }
    if (given.size() < operands.size() && !operands[given.size()].startsWith('[')) {
        throw usageError(tr("`%1` needs %2.").arg(words.first(), operands[given.size()]));
    }
}

QString Arguments::value(const QString& option, const QString& whenAbsent) const {
    const QStringList all = values(option);
    if (all.size() > 1) {
        throw usageError(tr("--%1 is given more than once.").arg(option));
    }
    return all.value(0, whenAbsent);
}

QStringList Arguments::values(const QString& option) const {
    QStringList all = has(option) ? m_parser.values(option) : QStringList();
    if (all.contains("")) {
        throw usageError(tr("--%1 has an empty value.").arg(option));
    }
    return all;
}

double Arguments::positiveNumber(const QString& option, double most) const {
    const double number = value(option).toDouble();
    if (has(option) && (std::isnan(number) || number <= 0 || number > most)) {
        throw usageError(tr("--%1 takes a number above 0 and up to %2, not “%3”.")
                             .arg(option, QString::number(most, 'f', 0), value(option)));
    }
    return number;
}

int Arguments::count(const QString& option, int most, int whenAbsent) const {
    const double number = positiveNumber(option, most);
    if (number != std::floor(number)) {
        throw usageError(tr("--%1 takes a whole number.").arg(option));
    }
    return has(option) ? static_cast<int>(number) : whenAbsent;
}

Variables Arguments::variables(const QString& option) const {
    Variables all;
    for (const QString& pair : m_parser.values(option)) {
        if (!pair.contains('=') || !isVariableName(pair.section('=', 0, 0))) {
            throw usageError(tr("--%1 takes NAME=VALUE, not “%2”.").arg(option, pair));
        }
        all.insert(pair.section('=', 0, 0), pair.section('=', 1));
    }
    return all;
}

Variables Arguments::choices(const QString& option) const {
    Variables all;
    for (const QString& pair : values(option)) {
        const QString choice = pair.section('=', 1);
        if (choice.isEmpty() || pair.startsWith('=')) {
            throw usageError(tr("--%1 takes NAME=CHOICE, not “%2”.").arg(option, pair));
        }
        const bool isPath = choice.contains('/') || choice.contains('\\');
        all.insert(pair.section('=', 0, 0), isPath ? QFileInfo(choice).absoluteFilePath() : choice);
    }
    return all;
}

QList<QCommandLineOption> runOptions() {
    return {
        {"ref", tr("Branch, tag, commit or pr/123. Default: the working copy"), "R"},
        {"merge-into", tr("Test the result of merging --ref into this"), "R"},
        {"target", tr("A target or an API from `targets`; may be repeated. Default: cpu"), "T"},
        {"filter", tr("Only entries and cases whose whole name matches"), "GLOB"},
        {"label", tr("Only entries with a label that matches"), "GLOB"},
        {"status", tr("Only entries that last ended as passed, failed or skipped"), "S"},
        {"exclude", tr("Leave out tests by name, or by label:GLOB; may be repeated"), "GLOB"},
        {{"j", "jobs"}, tr("Parallel jobs. Default: what fits cores and memory"), "N"},
        {"gpu-jobs", tr("Tests that may use the GPU at once. Default: 1"), "N"},
        {"budget", tr("Stop the whole run after this long"), "SECONDS"},
        {"timeout", tr("Time limit for tests that declare none"), "SECONDS"},
        {"build-type", tr("Debug, Release, ..."), "TYPE"},
        {"preset", tr("A CMake configure preset"), "NAME"},
        {"test-preset", tr("A CMake test preset, or none"), "NAME"},
        {"toolchain", tr("An id from `targets`, or none"), "ID"},
        {"define", tr("A build option; may be repeated"), "K=V"},
        {"env", tr("An environment variable; may be repeated"), "K=V"},
        {"use", tr("A dependency's choice, or its folder; may be repeated"), "NAME=CHOICE"},
        {"accept", tr("Take a download with this sum in place of the expected one"), "SHA256"},
        {"recipe", tr("A shakedown.json to lay over the project's"), "FILE"},
        {"clean", tr("Start from an empty build folder")},
        {"exact", tr("Run every test as declared, with no shared processes")},
        {"control", tr("Run the GPU tests again with the devices hidden")},
        {"repeat", tr("Run each test this many times"), "N"},
        {"until-failure", tr("Repeat each test until it fails, at most --repeat or 100 times")},
        {"retries", tr("Run a failed test again; if it then passes, it is flaky"), "N"},
        {"shuffle", tr("Run tests in a random order")},
        {"seed", tr("Shuffle as the run with this seed did"), "N"},
        {"coverage", tr("Measure which lines the tests run")},
        {"benchmarks", tr("Measure the benchmarks even with no base")},
        {"measure-budget", tr("Time for benchmarks that are still undecided"), "SECONDS"},
        {"time-build", tr("Build from nothing and without a cache, and report the time")},
        {"watch", tr("Run again whenever the working copy changes")},
    };
}

RunRequest runRequestFrom(const Arguments& arguments) {
    const std::optional<Status> status = fromName<Status>(arguments.value("status").toStdString());
    if (arguments.has("status") && !status) {
        throw usageError(tr("--status takes passed, failed or skipped."));
    }
    const bool untilFailure = arguments.has("until-failure");
    const QString recipe = arguments.value("recipe");
    const QStringList accepted =
        arguments.values("accept").join(' ').toLower().split(' ', Qt::SkipEmptyParts);
    return {.project = arguments.operand(),
            .ref = arguments.value("ref"),
            .target = arguments.values("target").value(0, "cpu"),
            .filter = arguments.value("filter"),
            .jobs = arguments.count("jobs", mostJobs),
            .timeout = arguments.positiveNumber("timeout", longestTimeout),
            .buildType = arguments.value("build-type"),
            .preset = arguments.value("preset"),
            .toolchain = arguments.value("toolchain"),
            .defines = arguments.variables("define"),
            .environment = arguments.variables("env"),
            .recipeFile = recipe.isEmpty() ? recipe : QFileInfo(recipe).absoluteFilePath(),
            .clean = arguments.has("clean"),
            .label = arguments.value("label"),
            .lastStatus = status,
            .exclusions = arguments.values("exclude"),
            .testPreset = arguments.value("test-preset"),
            .exact = arguments.has("exact"),
            .repetition = {.times = arguments.count("repeat", mostAttempts,
                                                    untilFailure ? usualAttempts : 1),
                           .untilFailure = untilFailure,
                           .retries = arguments.count("retries", mostAttempts),
                           .shuffle = arguments.has("shuffle") || arguments.has("seed"),
                           .seed = arguments.count("seed", largestSeed)},
            .gpuJobs = arguments.count("gpu-jobs", mostJobs, 1),
            .budget = arguments.positiveNumber("budget", longestTimeout),
            .control = arguments.has("control"),
            .targets = arguments.values("target"),
            .mergeInto = arguments.value("merge-into"),
            .benchmarks = arguments.has("benchmarks"),
            .measureBudget = arguments.positiveNumber("measure-budget", longestTimeout),
            .timeBuild = arguments.has("time-build"),
            .coverage = arguments.has("coverage"),
            .uses = arguments.choices("use"),
            .acceptedSha256 = accepted};
}

} // namespace shakedown::cli
