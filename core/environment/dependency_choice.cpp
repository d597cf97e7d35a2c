#include "environment/dependency_choice.h"

#include "environment/downloads.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

QMap<QString, DependencyChoice> offersOf(const Dependency& dependency, const Circumstances& now) {
    QMap<QString, DependencyChoice> offers;
    for (const auto& [name, variants] : dependency.choices.asKeyValueRange()) {
        const auto fitting = std::ranges::find_if(
            variants, [&now](const DependencyChoice& one) { return one.when.holdsIn(now); });
        if (fitting == variants.end()) {
            continue;
        }
        offers.insert(name, *fitting);
        if (fitting->kind == ChoiceKind::Source && !fitting->native) {
            offers.insert(name + "-native", *fitting)->native = true; // One so named comes later.
        }
    }
    return offers;
}

ChosenDependency choose(const QString& name, const Dependency& dependency,
                        const ChoiceLayers& layers, const Circumstances& now) {
    ChosenDependency one{name, dependency, offersOf(dependency, now)};
    const QString byVariable = variableOf(layers.environment, choiceVariableOf(name)).trimmed();
    QString asked = layers.asked.value(name);
    if (asked.isEmpty()) {
        asked = byVariable.isEmpty() ? layers.saved.value(name) : byVariable;
        one.chosenBy = byVariable.isEmpty() ? QString() : choiceVariableOf(name);
    }
    if (QDir::isAbsolutePath(asked)) {
        one.offers.insert(asked, {.kind = ChoiceKind::Folder, .path = asked});
    }
    QStringList wanted = asked.isEmpty() ? dependency.use : QStringList(asked);
    if (wanted.isEmpty() && dependency.choices.size() == 1) {
        wanted = dependency.choices.keys();
    }
    const auto first = std::ranges::find_if(
        wanted, [&one](const QString& choice) { return one.offers.contains(choice); });
    if (first != wanted.end()) {
        one.chosen = *first;
    } else if (wanted.isEmpty()) {
        one.problem = tr("Nothing says which choice of %1 to use.").arg(name);
    } else {
        one.problem = tr("%1 has no choice “%2” for %3, %4 and this build type.")
                          .arg(name, wanted.join("”, “"), nameOf(now.os), titleOf(now.api));
    }
    return one;
}

[[noreturn]] void refuseChoice(const QString& summary, const QStringList& others) {
    throw Error::input({.code = "unknown-choice",
                        .summary = summary,
                        .remedy = others.isEmpty()
                                      ? tr("Add one under Set up, or in shakedown.json.")
                                      : tr("Use one of: %1.").arg(others.join(", "))});
}

Dependency managedBy(const QString& tool, ChoiceKind kind, bool installed) {
    const DependencyChoice managed{.kind = kind, .requirements = {{.name = tool}}};
    return {.use = {installed ? tool : "system"},
            .choices = {{tool, {managed}}, {"system", {DependencyChoice()}}}};
}

} // namespace

QList<ChosenDependency> chooseDependencies(const Dependencies& all, const ChoiceLayers& layers,
                                           const Circumstances& now) {
    QStringList waiting = all.keys();
    waiting.removeIf([&](const QString& name) { return !all[name].when.holdsIn(now); });
    QList<ChosenDependency> chosen;
    while (!waiting.isEmpty()) {
        const auto next = std::ranges::find_if(waiting, [&](const QString& name) {
            return std::ranges::none_of(all[name].after, [&](const QString& other) {
                return waiting.contains(other) || !all.contains(other);
            });
        });
        if (next == waiting.end()) {
            throw Error::input({.code = "bad-recipe",
                                .summary = tr("The “after” of %1 names an unknown dependency, or "
                                              "goes in a circle.")
                                               .arg(waiting.join(", ")),
                                .remedy = tr("Correct it, then run again.")});
        }
        chosen << choose(*next, all[*next], layers, now);
        waiting.erase(next);
    }
    return chosen;
}

void requireChoices(const QList<ChosenDependency>& chosen, const QStringList& asked) {
    QStringList names;
    for (const ChosenDependency& one : chosen) {
        names << one.name;
        if (!one.problem.isEmpty()) {
            refuseChoice(one.problem, one.offers.keys());
        }
    }
    for (const QString& name : asked) {
        if (!names.contains(name)) {
            refuseChoice(tr("This revision has no dependency “%1” on this target.").arg(name),
                         names);
        }
    }
}

Dependencies manifestDependencies(const ProjectFiles& files,
                                  const std::function<bool(const QString&)>& isInstalled) {
    // Many a conanfile is only there to publish the project.
    static const QRegularExpression listsPackages(
        R"(^\[(?:test_)?requires\]|\b(?:test_)?requires\s*[=(])",
        QRegularExpression::MultilineOption);
    Dependencies found;
    if (textOfFile(files, "vcpkg.json").contains("\"dependencies\"")) {
        found.insert("vcpkg", managedBy("vcpkg", ChoiceKind::Vcpkg, isInstalled("vcpkg")));
    }
    if ((textOfFile(files, "conanfile.txt") + '\n' + textOfFile(files, "conanfile.py"))
            .contains(listsPackages)) {
        const bool first = found.value("vcpkg").use != QStringList("vcpkg");
        found.insert("conan", managedBy("conan", ChoiceKind::Conan, first && isInstalled("conan")));
        found["conan"].choices["conan"].first().requirements.first().version = ">=2";
    }
    return found;
}

QString originOf(const DependencyChoice& choice) {
    if (!choice.git.isEmpty()) {
        const QString place = choice.git.startsWith("http") ? publicUrl(choice.git) : choice.git;
        return (place + " " + choice.ref).trimmed();
    }
    return choice.url.isEmpty() ? choice.path : publicUrl(choice.url);
}

} // namespace shakedown
