#include "building/test_presets.h"

#include "building/presets.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr int deepestNesting = 50; ///< CMake itself refuses cycles.

class Macros {
public:
    explicit Macros(const QString& source)
        : m_values{
              {"sourceDir", source},
              {"sourceParentDir", QFileInfo(source).path()},
              {"sourceDirName", QFileInfo(source).fileName()},
              {"hostSystemName",
               onWindows ? "Windows" : (QSysInfo::kernelType() == "darwin" ? "Darwin" : "Linux")},
              {"dollar", "$"},
              {"pathListSep", QDir::listSeparator()}} {}

    void define(const QString& name, const QString& value) { m_values.insert(name, value); }

    /// `own` may hold macros itself.
    void useEnvironment(Variables own, Variables configured) {
        m_own = std::move(own);
        m_configured = std::move(configured);
    }

    [[nodiscard]] QString expanded(const QString& text, int depth = 0) const {
        static const QRegularExpression macro(R"(\$(p?env)?\{([^}]+)\})");
        return substituted(text, macro, [&](const QRegularExpressionMatch& match) {
            const QString name = match.captured(2);
            if (!match.hasCaptured(1)) {
                return m_values.value(name, match.captured());
            }
            if (match.captured(1) == "penv") {
                return variableOf({}, name);
            }
            return m_own.contains(name) && depth < deepestNesting ? expanded(m_own[name], depth + 1)
                                                                  : variableOf(m_configured, name);
        });
    }

private:
    QMap<QString, QString> m_values;
    Variables m_own;
    Variables m_configured;
};

void inherit(Json& child, const Json& parent) {
    for (const auto& [key, value] : parent.items()) {
        if (!child.contains(key)) {
            child[key] = value;
        } else if (child[key].is_object() && value.is_object()) {
            inherit(child[key], value);
        }
    }
}

class PresetFiles {
public:
    explicit PresetFiles(const QString& source) : m_macros(source) {
        read(source + "/CMakePresets.json");
        read(source + "/CMakeUserPresets.json");
    }

    [[nodiscard]] bool isEmpty() const { return m_presets.isEmpty(); }

    /// With all that it inherits.
    [[nodiscard]] Json whole(const QString& name, int depth = 0) const {
        Json preset = m_presets.value(name, Json::object());
        const Json parents = member(preset, "inherits"); // Iterating over a text visits that text.
        for (const Json& parent : parents) {
            if (parent.is_string() && depth < deepestNesting) {
                inherit(preset, whole(parent.get<QString>(), depth + 1));
            }
        }
        return preset;
    }

private:
    void read(const QString& path) {
        if (!QFile::exists(path) || m_read.contains(path)) {
            return;
        }
        m_read << path;
        const Json file = Json::parse(readFile(path).toStdString(), nullptr, false, true);
        const QDir folder = QFileInfo(path).dir();
        for (Json preset : member(file, "testPresets")) {
            if (preset.is_object()) {
                preset["fileDir"] = folder.path();
                m_presets.insert(textOf(preset, "name"), preset);
            }
        }
        for (const Json& included : member(file, "include")) {
            m_macros.define("fileDir", folder.path());
            read(included.is_string()
                     ? QDir::cleanPath(folder.filePath(m_macros.expanded(included.get<QString>())))
                     : path);
        }
    }

    Macros m_macros;
    QStringList m_read;
    QMap<QString, Json> m_presets;
};

void readFilter(TestPreset& preset, const Json& filter, const Macros& macros) {
    const Json& include = member(filter, "include");
    const Json& exclude = member(filter, "exclude");
    const Json& fixtures = member(exclude, "fixtures");
    const auto text = [&macros](const Json& object, const char* key) {
        return macros.expanded(textOf(object, key));
    };
    const auto fixturesOf = [&](const char* key) {
        QStringList patterns{text(fixtures, "any"), text(fixtures, key)};
        patterns.removeAll({});
        return patterns.join('|');
    };
    preset.includeName = text(include, "name");
    preset.includeLabel = text(include, "label");
    preset.excludeName = text(exclude, "name");
    preset.excludeLabel = text(exclude, "label");
    preset.excludeSetups = fixturesOf("setup");
    preset.excludeCleanups = fixturesOf("cleanup");
    const Json& index = member(include, "index");
    if (index.is_string()) {
        throw Error::blocked({.code = "unusable-test-preset",
                              .summary = tr("The test preset “%1” takes test numbers from a file, "
                                            "which Shakedown does not read.")
                                             .arg(preset.name),
                              .remedy = tr("Choose another test preset, or “none”.")});
    }
    if (index.is_object()) {
        const bool range =
            index.contains("start") || index.contains("end") || index.contains("stride");
        const auto others = index.value("specificTests", QList<int>());
        preset.numbers = {index.value("start", range || others.isEmpty() ? 1 : 0),
                          index.value("end", 0), index.value("stride", 1), others};
        preset.useUnion = member(include, "useUnion") == true;
    }
}

void readExecution(TestPreset& preset, const Json& execution, const Macros& macros) {
    if (!execution.is_object()) {
        return;
    }
    preset.jobs = member(execution, "jobs").is_number() ? execution.value("jobs", 0) : 0;
    preset.timeout = execution.value("timeout", 0.0);
    preset.resourceFile = macros.expanded(textOf(execution, "resourceSpecFile"));
    if (const Json& repeat = member(execution, "repeat"); textOf(repeat, "mode") == "until-fail") {
        preset.repeatUntilFailure = repeat.value("count", 0);
    } else if (repeat.is_object()) {
        preset.retries = repeat.value("count", 1) - 1;
    }
}

TestPreset presetFrom(const Json& json, const Configured& configured, const QString& source) {
    TestPreset preset{.name = textOf(json, "name"),
                      .configuration = textOf(json, "configuration"),
                      .inheritsEnvironment = member(json, "inheritConfigureEnvironment") != false};
    for (const auto& [name, value] : member(json, "environment").items()) {
        if (value.is_string()) {
            preset.environment.insert(QString::fromStdString(name), value.get<QString>());
        } else {
            preset.unset << QString::fromStdString(name);
        }
    }
    Macros macros(source);
    macros.define("presetName", preset.name);
    macros.define("generator", configured.model.generator);
    macros.define("fileDir", textOf(json, "fileDir"));
    macros.useEnvironment(preset.environment,
                          preset.inheritsEnvironment ? configured.presetEnvironment : Variables());
    for (QString& value : preset.environment) {
        value = macros.expanded(value);
    }
    readFilter(preset, member(json, "filter"), macros);
    readExecution(preset, member(json, "execution"), macros);
    return preset;
}

} // namespace

QString configurePresetFor(const QString& testPreset, const QString& source) {
    return textOf(PresetFiles(source).whole(testPreset), "configurePreset");
}

TestPreset chooseTestPreset(const QString& wanted, const Configured& configured,
                            const QString& source, const std::stop_token& stop) {
    if (wanted == "none" || (wanted.isEmpty() && configured.setup.preset.isEmpty())) {
        return {};
    }
    const PresetFiles files(source);
    Command ctest = configured.cmake;
    ctest.program = ctestBeside(ctest.program);
    ctest.directory = source;
    QStringList usable = files.isEmpty() ? QStringList() : listedPresets(ctest, stop);
    QString name = wanted;
    if (wanted.isEmpty()) {
        usable.removeIf([&](const QString& one) {
            return textOf(files.whole(one), "configurePreset") != configured.setup.preset;
        });
        name = usable.size() == 1 ? usable.first() : configured.setup.preset;
    }
    if (usable.contains(name)) {
        return presetFrom(files.whole(name), configured, source);
    }
    if (wanted.isEmpty()) {
        return {};
    }
    throw Error::input({.code = "unknown-preset",
                        .summary = tr("This revision has no usable test preset “%1”.").arg(wanted),
                        .remedy = tr("Use one of: %1.").arg((usable << "none").join(", "))});
}

} // namespace shakedown
