#include "building/switches.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

bool matches(const QString& name, const char* pattern) {
    return QRegularExpression(pattern).match(name.toUpper()).hasMatch();
}

/// 0 is best; empty if the option is not a switch for tests.
std::optional<qsizetype> rankOf(const QString& name) {
    constexpr std::array forms{"(BUILD|ENABLE|WITH)_?(UNIT_?)?TEST(S|ING)?$",
                               "(^|_)(UNIT_?)?TEST(S|ING)?$", "DEVELOP(ER|MENT)",
                               "(^|_|BUILD|UNIT)TEST(S|ING)?(_|$)"};
    if (matches(name,
                "^CMAKE_|FUZZ|COVERAGE|VALGRIND|SYSTEM|INSTALL|DOWNLOAD|SANITIZ|PERF|BENCH")) {
        return std::nullopt;
    }
    const auto form = std::ranges::find_if(
        forms, [&name](const char* pattern) { return matches(name, pattern); });
    return form == forms.end() ? std::nullopt : std::optional(form - forms.begin());
}

} // namespace

bool turnsOff(const QString& name) {
    return matches(name, "(^|_)(DISABLE|NO|SKIP|WITHOUT)_");
}

QString valueThatEnables(const QString& name) {
    return turnsOff(name) ? "OFF" : "ON";
}

std::vector<Variables> testSwitches(const QMap<QString, bool>& options, const Variables& fixed) {
    QStringList names = options.keys();
    names.removeIf([&](const QString& name) {
        return !rankOf(name) || options[name] != turnsOff(name) || fixed.contains(name);
    });
    // A shorter name is more likely the project's own than a bundled library's.
    std::ranges::sort(
        names, {}, [](const QString& name) { return std::tuple(rankOf(name), name.size(), name); });
    std::vector<Variables> switches;
    for (const QString& name : names) {
        switches.push_back({{name, valueThatEnables(name)}});
    }
    return switches;
}

QString switchesText(const Variables& switches) {
    QStringList parts;
    for (const auto& [name, value] : switches.asKeyValueRange()) {
        parts << name + "=" + value;
    }
    return parts.join(", ");
}

bool isOptimised(const QString& buildType) {
    return QStringList{"release", "relwithdebinfo", "minsizerel", "debugoptimized", "minsize"}
        .contains(buildType.toLower());
}

} // namespace shakedown
