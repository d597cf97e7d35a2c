#include "building/benchmark_switches.h"

#include "building/switches.h"
#include "process/files.h"

#include <QRegularExpression>

#include <algorithm>
#include <tuple>

namespace shakedown {
namespace {

/// `JSON_BuildTests` as `JSON_BUILD_TESTS`.
QString inCapitals(QString name) {
    static const QRegularExpression wordEnd("(?<=[a-z])(?=[A-Z])|-");
    return name.replace(wordEnd, "_").toUpper();
}

bool namesBenchmarks(const QString& name) {
    static const QRegularExpression wanted(
        "(^|_|BUILD)((MICRO)?BENCH(ES|MARKS?|MARKING)?|PERF(ORMANCE)?_?TEST(S|ING)?)"
        "(_(TESTS?|TOOLS?|SUITE|APPS?|PROGRAMS?|TARGETS?|BUILD|ENABLED?))?$");
    static const QRegularExpression lookAlike(
        "^(CMAKE|FETCHCONTENT|CPM)_|(^|_)(HAVE|HAS|INSTALL|DOWNLOAD|FETCH|FIND|RUN|ONLY)_|"
        "(^|_)(SYSTEM|EXTERNAL|BUNDLED|VENDORED|BUILTIN|LOCAL|STATIC|SHARED)_(GOOGLE_)?BENCH|"
        "(^|_)(GOOGLE|USE|TEST|WORK)_BENCH(MARK)?$");
    return name.contains(wanted) && !name.contains(lookAlike);
}

/// A name with no prefix of its own may be the project's as well as the library's.
bool belongsToLibrary(const QString& name, const CodeModel& model, const BuildSettings& settings) {
    static const QRegularExpression general("^(BUILD|ENABLE|WITH|BENCH|DISABLE|NO_)");
    static const QRegularExpression bundled(
        "(^|/)(_?deps|dependencies|third[-_]?party|3rd[-_]?party|vendor(ed)?|extern(als?)?|"
        "submodules)/.+/",
        QRegularExpression::CaseInsensitiveOption);
    return !inCapitals(name).contains(general) &&
           std::ranges::any_of(model.inputs, [&](const QString& input) {
               return relativeIfInside(settings.folder, relativeIfInside(settings.source, input))
                          .contains(bundled) &&
                      fileContainsAny(input, {name.toUtf8()});
           });
}

} // namespace

std::vector<BuildOption> benchmarkSwitchesIn(const CodeModel& model,
                                             const BuildSettings& settings) {
    std::vector<BuildOption> found;
    for (BuildOption option : model.settable) {
        const QString words = inCapitals(option.name);
        const QString wanted = valueThatEnables(words);
        // A project may overrule what it is told.
        if (option.isSwitch && option.value != wanted &&
            settings.defines.value(option.name) != wanted && namesBenchmarks(words) &&
            !belongsToLibrary(option.name, model, settings)) {
            option.value = wanted;
            found.push_back(option);
        }
    }
    std::ranges::stable_sort(found, {}, [](const BuildOption& option) {
        return std::tuple(!option.name.contains("bench", Qt::CaseInsensitive), option.name.size());
    });
    return found;
}

} // namespace shakedown
