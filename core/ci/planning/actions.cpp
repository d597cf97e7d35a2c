#include "ci/planning/actions.h"

#include "formats/json.h"
#include "model/glob.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown::planning {
namespace {

struct KnownAction {
    QList<QRegularExpression> names;
    Replacement replacement = Replacement::None;
    QString purpose; ///< Of one that is skipped.
    QString versionInput;
    QString manager;
    QStringList lists;    ///< Inputs that hold the names of packages.
    QStringList switches; ///< Inputs that are named after a tool, and ask for it.
    QStringList tools;
    QString compiler; ///< With `{input}` for that input's value.
};

QList<KnownAction> readKnownActions() {
    QList<KnownAction> table;
    for (const Json& entry : parseJson(readFile(":/ci/actions.json"))) {
        KnownAction known{.replacement = entry.value("replacement", Replacement::None),
                          .purpose = textOf(entry, "purpose"),
                          .versionInput = textOf(entry, "version"),
                          .manager = textOf(entry, "manager"),
                          .lists = entry.value("lists", QStringList()),
                          .switches = entry.value("switches", QStringList()),
                          .tools = entry.value("tools", QStringList()),
                          .compiler = textOf(entry, "compiler")};
        for (const QString& name : entry.value("names", QStringList())) {
            known.names << globRegex(name.toLower());
        }
        table << known;
    }
    return table;
}

const KnownAction* knownAction(const QString& action) {
    static const QList<KnownAction> table = readKnownActions();
    const QString name = action.section('@', 0, 0).toLower();
    // A project's own action is not another's, whatever its folder is called.
    if (name.startsWith('.') || name.contains("/.github/") || name.startsWith("docker:")) {
        return nullptr;
    }
    for (const KnownAction& known : table) {
        for (const QRegularExpression& pattern : known.names) {
            if (pattern.match(name).hasMatch()) {
                return &known;
            }
        }
    }
    return nullptr;
}

QString inputOf(const CiStep& step, const QString& name) {
    for (const auto& [key, value] : step.inputs.asKeyValueRange()) {
        if (key.compare(name, Qt::CaseInsensitive) == 0 && !value.contains("${{")) {
            return value.trimmed();
        }
    }
    return {};
}

QString reasonFor(const KnownAction& known) {
    static const QHash<QString, const char*> reasons{
        {"checkout", "Shakedown checks the commit out itself."},
        {"cache", "There is no CI cache here, so nothing is restored or saved."},
        {"compile-cache", "This machine's compile cache is used."},
        {"upload", "The files are kept on this machine."},
        {"download", "The files come from an earlier job on this machine."},
        {"python", "A private Python environment is used."},
        {"cmake", "This machine's CMake and Ninja are used."},
        {"ninja", "This machine's Ninja is used."},
        {"msvc", "This machine's Visual Studio is used."},
        {"msys2", "This machine's MSYS2 is used."},
        {"coverage", "It uploads coverage."},
        {"publishing", "It publishes."},
        {"signing-in", "It signs in to a service."},
        {"reporting", "It only reports to the CI service."},
        {"scanning", "It scans the code for an outside service."},
        {"housekeeping", "It only acts on the CI service."},
        {"room", "It makes room on the CI machine."},
        {"hardening", "It watches the CI machine."},
        {"installing", "It installs software, which is checked for instead."}};
    return tr(reasons.value(nameOf(known.replacement) + known.purpose, ""));
}

/// pacboy writes `cmake:p` for the package of the environment in use, and `git:` for a plain one.
QString fromPacboy(const QString& name, const QString& environment) {
    static const QHash<QString, QString> prefixes{{"mingw32", "mingw-w64-i686-"},
                                                  {"mingw64", "mingw-w64-x86_64-"},
                                                  {"ucrt64", "mingw-w64-ucrt-x86_64-"},
                                                  {"clang64", "mingw-w64-clang-x86_64-"},
                                                  {"clangarm64", "mingw-w64-clang-aarch64-"}};
    const QString prefix =
        prefixes.value(environment.isEmpty() ? "mingw64" : environment.toLower());
    return (name.endsWith(':') ? QString() : prefix) + name.section(':', 0, 0);
}

/// Such an action also makes its compiler the one that builds take.
void addCompiler(StepPlan& plan, const KnownAction& known, const CiStep& step) {
    static const QRegularExpression input(R"(\{(\w+)\})");
    static const QRegularExpression family(R"(\A(gcc|g\+\+|clang\+\+|clang|llvm)(-\d+)?)");
    const QString asked = substituted(
        known.compiler, input, [&](const auto& name) { return inputOf(step, name.captured(1)); });
    const QRegularExpressionMatch match = family.match(asked);
    if (!match.hasMatch()) {
        return;
    }
    const bool gnu = asked.startsWith('g');
    const QString version = match.captured(2);
    plan.packages << PackageNeed{known.manager, (gnu ? "g++" : "clang") + version};
    plan.keptVariables = {{"CC", (gnu ? "gcc" : "clang") + version},
                          {"CXX", (gnu ? "g++" : "clang++") + version}};
}

void addPackages(StepPlan& plan, const KnownAction& known, const CiStep& step) {
    for (const QString& list : known.lists) {
        for (const QString& name :
             inputOf(step, list).replace(',', ' ').simplified().split(' ', Qt::SkipEmptyParts)) {
            plan.packages << PackageNeed{known.manager, list == "pacboy"
                                                            ? fromPacboy(name, plan.version)
                                                            : name.section('=', 0, 0)};
        }
    }
    for (const QString& tool : known.switches) {
        if (const QString value = inputOf(step, tool); !value.isEmpty() && value != "false") {
            plan.packages << PackageNeed{"tool", tool};
        }
    }
    for (const QString& tool : known.tools) {
        plan.packages << PackageNeed{"tool", tool};
    }
    addCompiler(plan, known, step);
}

} // namespace

StepPlan planAction(const CiStep& step) {
    const KnownAction* known = knownAction(step.action);
    if (known == nullptr) {
        return {.why = tr("Shakedown cannot run the action %1.").arg(step.action),
                .needsEdit = true};
    }
    StepPlan plan{.action = known->replacement == Replacement::None ? StepAction::Skip
                                                                    : StepAction::Replace,
                  .why = reasonFor(*known),
                  .replacement = known->replacement,
                  // Of several versions, the last is the one left on the PATH.
                  .version = inputOf(step, known->versionInput).section('\n', -1).trimmed()};
    addPackages(plan, *known, step);
    return plan;
}

} // namespace shakedown::planning

namespace shakedown {

bool isKnownAction(const QString& action) {
    return planning::knownAction(action) != nullptr;
}

} // namespace shakedown
