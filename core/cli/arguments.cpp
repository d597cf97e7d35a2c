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
    m_parser.addOption(QCommandLineOption("json"));
    if (!m_parser.parse(words)) {
        throw usageError(m_parser.errorText());
    }
    const QStringList given = m_parser.positionalArguments();
    if (given.size() > operands.size()) {
        throw usageError(tr("Unexpected argument “%1”.").arg(given[operands.size()]));
    }
    if (given.size() < operands.size() && !operands[given.size()].startsWith('[')) {
        throw usageError(tr("`%1` needs %2.").arg(words.first(), operands[given.size()]));
    }
}

QString Arguments::value(const QString& option, const QString& whenAbsent) const {
    const QStringList values = m_parser.values(option);
    if (values.size() > 1) {
        throw usageError(tr("--%1 is given more than once.").arg(option));
    }
    if (values.contains("")) {
        throw usageError(tr("--%1 has an empty value.").arg(option));
    }
    return values.value(0, whenAbsent);
}

double Arguments::positiveNumber(const QString& option, double most) const {
    const double number = value(option).toDouble();
    if (has(option) && (std::isnan(number) || number <= 0 || number > most)) {
        throw usageError(tr("--%1 takes a number above 0 and up to %2, not “%3”.")
                             .arg(option, QString::number(most, 'f', 0), value(option)));
    }
    return number;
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

QList<QCommandLineOption> runOptions() {
    return {
        {"ref", tr("Branch, tag or commit. Default: the working copy"), "R"},
        {"target", tr("A target's id, or cpu (the default), cuda or opencl"), "T"},
        {"filter", tr("Only entries and cases whose whole name matches"), "GLOB"},
        {{"j", "jobs"}, tr("Parallel jobs. Default: what fits cores and memory"), "N"},
        {"timeout", tr("Time limit for tests that declare none"), "SECONDS"},
        {"build-type", tr("Debug, Release, ..."), "TYPE"},
        {"preset", tr("A CMake configure preset"), "NAME"},
        {"toolchain", tr("On Windows: an id from `targets`, or none"), "ID"},
        {"define", tr("A CMake cache entry; may be repeated"), "K=V"},
        {"env", tr("An environment variable; may be repeated"), "K=V"},
        {"recipe", tr("A shakedown.json to lay over the project's"), "FILE"},
        {"clean", tr("Start from an empty build folder")},
        {"exact", tr("Run every test as declared, as all runs do")},
    };
}

RunRequest runRequestFrom(const Arguments& arguments) {
    const double jobs = arguments.positiveNumber("jobs", mostJobs);
    if (jobs != std::floor(jobs)) {
        throw usageError(tr("--jobs takes a whole number."));
    }
    const QString recipe = arguments.value("recipe");
    return {.project = arguments.operand(),
            .ref = arguments.value("ref"),
            .target = arguments.value("target", "cpu"),
            .filter = arguments.value("filter"),
            .jobs = static_cast<int>(jobs),
            .timeout = arguments.positiveNumber("timeout", longestTimeout),
            .buildType = arguments.value("build-type"),
            .preset = arguments.value("preset"),
            .toolchain = arguments.value("toolchain"),
            .defines = arguments.variables("define"),
            .environment = arguments.variables("env"),
            .recipeFile = recipe.isEmpty() ? recipe : QFileInfo(recipe).absoluteFilePath(),
            .clean = arguments.has("clean")};
}

} // namespace shakedown::cli
