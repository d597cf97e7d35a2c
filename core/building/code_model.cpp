#include "building/code_model.h"

#include "formats/json.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr std::array queries{"codemodel-v2", "cache-v2", "cmakeFiles-v1", "toolchains-v1"};

struct Folders {
    QDir reply;
    QDir source;
    QDir build;

    [[nodiscard]] Json follow(const Json& reference) const {
        const QString name = textOf(reference, "jsonFile");
        return name.isEmpty() ? Json() : parseJson(readFile(reply.filePath(name)));
    }
};

QStringList textsOf(const Json& list, const char* key) {
    QStringList texts;
    for (const Json& item : list) {
        texts << textOf(item, key);
    }
    return texts;
}

QStringList pathsOf(const Json& list, const QDir& root) {
    QStringList paths = textsOf(list, "path");
    for (QString& path : paths) {
        path = QDir::cleanPath(root.filePath(path));
    }
    return paths;
}

/// The model does not say which targets are in `all`, but it does say where each was declared.
bool declaredWithAll(const Json& target, const QDir& source) {
    static const QRegularExpression withAll(R"(^[^(]*\(\s*\S+\s+ALL\b)");
    if (!target.contains("backtrace")) {
        return false;
    }
    const Json& graph = target.at("backtraceGraph");
    const Json& node = graph.at("nodes").at(target.at("backtrace").get<std::size_t>());
    const QString file = graph.at("files").at(node.at("file").get<std::size_t>()).get<QString>();
    if (!source.exists(file)) {
        return false;
    }
    const QString text = QString::fromUtf8(readFile(source.filePath(file)));
    return withAll.match(text.section('\n', node.value("line", 1) - 1)).hasMatch();
}

BuildTarget targetFrom(const Json& json, const Folders& folders) {
    using enum BuildTarget::Kind;
    static const QMap<QString, BuildTarget::Kind> kinds{
        {"EXECUTABLE", Executable}, {"MODULE_LIBRARY", Plugin}, {"UTILITY", Custom}};
    static const QRegularExpression googleBenchmark(
        R"((?:[/\\]|^|\s|-l|lib)benchmark(?:_main)?d?(?:\.(?:a|so|lib)|\s|$))");
    BuildTarget target{.id = textOf(json, "id"),
                       .name = textOf(json, "name"),
                       .kind = kinds.value(textOf(json, "type"), Library),
                       .artifacts = pathsOf(member(json, "artifacts"), folders.build),
                       .sources = pathsOf(member(json, "sources"), folders.source),
                       .dependencies = textsOf(member(json, "dependencies"), "id")};
    static const QRegularExpression aroundPath(R"(^"?(?:-L|[-/]LIBPATH:)?"?|"$)");
    const QStringList fragments =
        textsOf(member(member(json, "link"), "commandFragments"), "fragment");
    const QString link = fragments.join(' ');
    for (QString fragment : fragments) {
        if (const QFileInfo file(fragment.remove(aroundPath)); file.isAbsolute() && file.exists()) {
            target.linked << file.absoluteFilePath();
        }
    }
    target.linksGoogleBenchmark =
        target.kind == Executable && googleBenchmark.match(link).hasMatch();
    for (const Json& group : member(json, "compileGroups")) {
        const QString flags =
            textsOf(member(group, "compileCommandFragments"), "fragment").join(' ');
        target.assertsOff = flags.contains("DNDEBUG") && !flags.contains("UNDEBUG");
        if (QStringList{"C", "CXX"}.contains(textOf(group, "language"))) {
            target.flagSets << flags;
        }
    }
    target.customInAll = target.kind == Custom && declaredWithAll(json, folders.source);
    return target;
}

const Json& configurationOf(const Json& codeModel, const QString& wanted) {
    const Json& all = codeModel.at("configurations");
    const auto found = std::find_if(all.begin(), all.end(), [&wanted](const Json& one) {
        return textOf(one, "name").compare(wanted, Qt::CaseInsensitive) == 0;
    });
    if (found == all.end() && !wanted.isEmpty() && all.size() > 1) {
        throw Error::input({.code = "unknown-build-type",
                            .summary = tr("This project has no configuration “%1”.").arg(wanted),
                            .remedy = tr("Use one of: %1.").arg(textsOf(all, "name").join(", "))});
    }
    return found != all.end() ? *found : all.at(0);
}

QStringList aliasesOf(const QString& program, const QString& configurationFolder) {
    const QFileInfo info(program);
    QStringList aliases{program};
    if (!configurationFolder.isEmpty() && info.dir().dirName() == configurationFolder) {
        aliases << QDir::cleanPath(info.path() + "/../" + info.fileName());
    }
    return aliases + QStringList(aliases).replaceInStrings(QRegularExpression("\\.exe$"), {});
}

void readCache(CodeModel& model, const Json& cache) {
    static const QRegularExpression falseValue("^(?:0|OFF|NO|FALSE|N|IGNORE|.*NOTFOUND|)$",
                                               QRegularExpression::CaseInsensitiveOption);
    for (const Json& entry : member(cache, "entries")) {
        const QString type = textOf(entry, "type");
        BuildOption option{textOf(entry, "name"), textOf(entry, "value"), {}, type == "BOOL"};
        if (option.isSwitch) {
            const bool on = !option.value.contains(falseValue);
            model.options.insert(option.name, on);
            option.value = on ? "ON" : "OFF";
        } else if (option.name == "CMAKE_CROSSCOMPILING_EMULATOR") {
            model.emulator = option.value.section(';', 0, 0);
        } else if (type.endsWith("PATH") && !option.name.startsWith("CMAKE_") &&
                   QDir::isAbsolutePath(option.value)) {
            model.dependencyPaths << option.value;
        }
        const Json& properties = member(entry, "properties");
        const QStringList names = textsOf(properties, "name");
        option.help = textsOf(properties, "value").value(names.indexOf("HELPSTRING"));
        if (!option.name.startsWith("CMAKE_") && (option.isSwitch || !names.contains("ADVANCED")) &&
            !QStringList{"INTERNAL", "STATIC", "UNINITIALIZED"}.contains(type)) {
            model.settable.push_back(option);
        }
    }
}

} // namespace

QString CodeModel::programAt(const QString& path) const {
    const auto found = std::ranges::find_if(
        targets, [&path](const BuildTarget& target) { return target.aliases.contains(path); });
    return found == targets.end() ? path : found->artifacts.first();
}

void requestCodeModel(const QString& buildFolder) {
    for (const char* query : queries) {
        writeFile(buildFolder + "/.cmake/api/v1/query/" + query, {});
    }
}

CodeModel readCodeModel(const QString& buildFolder, const QString& wanted) {
    Folders folders{.reply = buildFolder + "/.cmake/api/v1/reply", .build = buildFolder};
    const QStringList indexes = folders.reply.entryList({"index-*.json"}, QDir::Files, QDir::Name);
    if (indexes.isEmpty()) {
        throwFileError(folders.reply.path(), tr("CMake wrote no model. Version 3.20 is needed."));
    }
    const Json index = parseJson(readFile(folders.reply.filePath(indexes.last())));
    const auto reply = [&](const char* kind) {
        return folders.follow(member(index.at("reply"), kind));
    };
    const Json codeModel = reply("codemodel-v2");
    folders.source.setPath(textOf(codeModel.at("paths"), "source"));
    const Json& configuration = configurationOf(codeModel, wanted);

    CodeModel model{.cmakeVersion = textOf(index.at("cmake").at("version"), "string"),
                    .generator = textOf(index.at("cmake").at("generator"), "name"),
                    .configuration = textOf(configuration, "name"),
                    .inputs = pathsOf(member(reply("cmakeFiles-v1"), "inputs"), folders.source)};
    const bool multiConfig = index.at("cmake").at("generator").value("multiConfig", false);
    for (const Json& target : member(configuration, "targets")) {
        BuildTarget& added =
            model.targets.emplace_back(targetFrom(folders.follow(target), folders));
        model.dependencyPaths += added.linked;
        if (added.kind == BuildTarget::Kind::Executable) {
            added.aliases =
                aliasesOf(added.artifacts.value(0), multiConfig ? model.configuration : QString());
        }
    }
    const Json toolchains = reply("toolchains-v1");
    for (const Json& toolchain : member(toolchains, "toolchains")) {
        const Json& compiler = member(toolchain, "compiler");
        if (compiler.contains("path")) {
            model.compilers.push_back({textOf(toolchain, "language"), textOf(compiler, "path"),
                                       textOf(compiler, "id") + " " + textOf(compiler, "version")});
        }
    }
    readCache(model, reply("cache-v2"));
    model.dependencyPaths.removeDuplicates();
    return model;
}

} // namespace shakedown
