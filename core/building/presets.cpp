#include "building/presets.h"

#include "process/programs.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

int scoreOf(const QString& preset) {
    static const std::vector<std::pair<QString, int>> hints{
        {"test", 8},
        {"^dev|[-_]dev", 4},
        {"default", 3},
        {"debug|release", 1},
        {"san|cov|tidy|fuzz|valgrind|doc|install|pack|no-?test", -20},
        {"android|ios|wasm|emscripten|arm|mingw|win|mac|xcode|vs20|msvc|cross", -40}};
    int score = 0;
    for (const auto& [pattern, weight] : hints) {
        score += QRegularExpression(pattern).match(preset.toLower()).hasMatch() ? weight : 0;
    }
    return score;
}

QRegularExpressionMatchIterator linesMatching(const QString& pattern, const QString& text) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text);
}

constexpr const char* environmentHeading = "Preset environment variables:";

QString viewOf(const Command& cmake, const QString& preset, const std::stop_token& stop) {
    // CMake 4 lists a preset's variables only at this level.
    return capture(cmake.withArguments({"--preset=" + preset, "-N", "--log-level=VERBOSE"}), stop)
        .output;
}

/// A define may have a type after its name.
Variables variablesIn(const QString& section) {
    Variables variables;
    for (const auto& match : linesMatching(R"re(^  ([^=:\s]+)(?::\w+)?="(.*)"\r?$)re", section)) {
        variables.insert(match.captured(1), match.captured(2));
    }
    return variables;
}

} // namespace

QStringList listedPresets(const Command& tool, const std::stop_token& stop) {
    const QString listing = capture(tool.withArguments({"--list-presets"}), stop).output;
    QStringList presets;
    for (const auto& match : linesMatching(R"re(^  "([^"]+)")re", listing)) {
        presets << match.captured(1);
    }
    return presets;
}

QStringList rankedPresets(const Command& cmake, const std::stop_token& stop) {
    if (!QFile::exists(cmake.directory + "/CMakePresets.json") &&
        !QFile::exists(cmake.directory + "/CMakeUserPresets.json")) {
        return {};
    }
    QStringList presets = listedPresets(cmake, stop);
    std::ranges::stable_sort(presets, std::greater(), scoreOf);
    return presets;
}

Variables presetEnvironment(const Command& cmake, const QString& preset,
                            const std::stop_token& stop) {
    return variablesIn(viewOf(cmake, preset, stop).section(environmentHeading, 1));
}

Variables presetDefines(const Command& cmake, const QString& preset, const std::stop_token& stop) {
    return variablesIn(viewOf(cmake, preset, stop).section(environmentHeading, 0, 0));
}

} // namespace shakedown
