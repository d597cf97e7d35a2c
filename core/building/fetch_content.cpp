#include "building/fetch_content.h"

#include "formats/cmake_script.h"
#include "process/files.h"

#include <QRegularExpression>

namespace shakedown {

bool usesFetchContent(const BuildSettings& settings) {
    return std::any_of(settings.trackedFiles.keyBegin(), settings.trackedFiles.keyEnd(),
                       [&settings](const QString& path) {
                           return (path.endsWith("CMakeLists.txt") || path.endsWith(".cmake")) &&
                                  fileContainsAny(settings.checkout + "/" + path,
                                                  {"FetchContent_Make", "fetchcontent_make"});
                       });
}

Variables fetchCacheDefines(const BuildSettings& settings, const Variables& preset) {
    const QString includes = "CMAKE_PROJECT_TOP_LEVEL_INCLUDES";
    if (settings.defines.contains(includes) || preset.contains(includes)) {
        return {};
    }
    const QString path = settings.folder + ".fetch.cmake";
    writeIfDifferent(path, readFile(":/cmake/fetch_cache.cmake"));
    return {{includes, path}, {"SHAKEDOWN_FETCH_CACHE", settings.fetchCache}};
}

QList<Variables> systemCopySwitches(const QString& buildFolder, const QString& package) {
    static const QRegularExpression option(R"(^(?!CMAKE_|FETCHCONTENT_)(\w+):BOOL=(\w*))",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression takesSystems("SYSTEM|EXTERNAL|INSTALLED|(?:^|_)FIND_");
    static const QRegularExpression downloads("DOWNLOAD|FETCH|BUNDLED|VENDORED");
    static const QRegularExpression everyPackage("(?:DEPS|DEPENDENCIES|LIBS|LIBRARIES|PACKAGES)$");
    const QMap<QString, QString> shortNames{{"GOOGLETEST", "GTEST"}, {"NLOHMANN_JSON", "JSON"}};
    const QString name = package.toUpper().replace('-', '_');
    const QString path = buildFolder + "/CMakeCache.txt";
    const QString cache = readFileOrEmpty(path);
    QList<Variables> own;
    QList<Variables> general;
    for (const QRegularExpressionMatch& match : option.globalMatch(cache)) {
        const QString words = match.captured(1).toUpper();
        const bool wanted = words.contains(takesSystems);
        if ((!wanted && !words.contains(downloads)) || isOn(match.captured(2)) == wanted) {
            continue;
        }
        const Variables change{{match.captured(1), wanted ? "ON" : "OFF"}};
        if (words.contains(name) || words.contains(shortNames.value(name, name))) {
            own << change;
        } else if (words.contains(everyPackage)) {
            general << change;
        }
    }
    return own + general;
}

} // namespace shakedown
