#include "environment/inference.h"

#include "formats/cmake_script.h"
#include "model/text.h"
#include "model/version_range.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

QString firstCapture(const QString& text, const char* pattern) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(text).captured(1);
}

QString rangeOrNone(const QString& text) {
    return VersionRange::parse(text) ? text : QString();
}

QList<Requirement> forLanguages(const QStringList& languages, const QString& origin) {
    using enum NeedKind;
    const QMap<QString, Requirement> needs{
        {"c", {Compiler, "c"}},     {"cxx", {Compiler, "c++"}},
        {"cpp", {Compiler, "c++"}}, {"fortran", {Compiler, "fortran"}},
        {"cuda", {Sdk, "cuda"}},    {"hip", {Sdk, "rocm"}}};
    QList<Requirement> all;
    for (const QString& language : languages) {
        if (needs.contains(language.toLower())) {
            all.emplace_back(needs[language.toLower()]).origin = origin;
        }
    }
    return all;
}

QStringList languagesOfProject(QStringList arguments) {
    arguments = arguments.mid(1);
    for (const char* keyword : {"VERSION", "COMPAT_VERSION", "DESCRIPTION", "HOMEPAGE_URL"}) {
        if (const qsizetype at = arguments.indexOf(keyword); at >= 0) {
            arguments.remove(at, std::min<qsizetype>(2, arguments.size() - at));
        }
    }
    return arguments.isEmpty() ? QStringList{"C", "CXX"} : arguments;
}

/// Only what is certain to run counts, so nothing inside a condition or a function does.
QList<Requirement> forCMake(const ProjectFiles& files) {
    const QString origin = "CMakeLists.txt";
    Requirement cmake{.name = "cmake", .origin = origin};
    QStringList languages;
    static const QRegularExpression longComment(R"((?sm)^\s*#\[(=*)\[.*?\]\1\])");
    CMakeScript script(textOfFile(files, origin).remove(longComment).toUtf8());
    const QByteArrayList blocks{"if", "function", "macro", "foreach", "while"};
    int depth = 0;
    while (const std::optional<CMakeCall> call = script.next()) {
        depth += blocks.contains(call->name) ? 1 : 0;
        depth -= call->name.startsWith("end") && blocks.contains(call->name.mid(3)) ? 1 : 0;
        if (depth > 0) {
            continue;
        }
        if (call->name == "cmake_minimum_required") {
            cmake.version = rangeOrNone(">=" + call->arguments.value(1).section("...", 0, 0));
        } else if (call->name == "project") {
            languages += languagesOfProject(call->arguments);
        } else if (call->name == "enable_language" && !call->arguments.contains("OPTIONAL")) {
            languages += call->arguments;
        }
    }
    return QList{cmake} + forLanguages(languages, origin);
}

QList<Requirement> forMeson(const ProjectFiles& files) {
    const QString origin = "meson.build";
    const QString text = textOfFile(files, origin);
    const QString listed = firstCapture(text, R"(^project\s*\(\s*'[^']*'((?:[\s,\[\]]*'\w+')*))");
    const QString version = firstCapture(text, R"(meson_version\s*:\s*'([^']*)')");
    return QList<Requirement>{{.name = "meson", .version = rangeOrNone(version), .origin = origin},
                              {.name = "ninja", .origin = origin}} +
           forLanguages(listed.split('\''), origin);
}

QList<Requirement> forCargo(const ProjectFiles& files) {
    QList<Requirement> all{{.name = "cargo", .origin = "Cargo.toml"}};
    for (const QString& name : QStringList{"rust-toolchain", "rust-toolchain.toml"}) {
        // The first of them may hold the channel alone.
        const QString channel = firstCapture(
            textOfFile(files, name), R"(^\s*(?:channel\s*=\s*["'])?(\w[\w.-]*)(?:["'].*|\s*)$)");
        if (!channel.isEmpty()) {
            return all << Requirement{
                       .kind = NeedKind::Sdk, .name = "rust", .version = channel, .origin = name};
        }
    }
    return all;
}

QList<Requirement> forBazel(const ProjectFiles& files) {
    const QString version =
        rangeOrNone(textOfFile(files, ".bazelversion").trimmed().section('\n', 0, 0).trimmed());
    return {{.name = "bazel",
             .version = version,
             .origin = version.isEmpty() ? tr("the build system") : ".bazelversion"}};
}

/// Optional, as a project may bring its own or only load the driver.
QList<Requirement> forApi(Api api) {
    using enum NeedKind;
    const QMap<Api, Requirement> needs{{Api::Cuda, {Sdk, "cuda"}},
                                       {Api::Hip, {Sdk, "rocm"}},
                                       {Api::OpenCl, {Header, "CL/cl.h"}},
                                       {Api::Vulkan, {Header, "vulkan/vulkan.h"}},
                                       {Api::D3d12, {Sdk, "windows-sdk"}}};
    Requirement need = needs.value(api);
    need.optional = true;
    need.origin = tr("the target");
    return needs.contains(api) ? QList{need} : QList<Requirement>();
}

QList<Requirement> forSystem(BuildSystem system, const ProjectFiles& files) {
    const QString origin = tr("the build system");
    switch (system) {
    case BuildSystem::CMake:
        return forCMake(files);
    case BuildSystem::Meson:
        return forMeson(files);
    case BuildSystem::Cargo:
        return forCargo(files);
    case BuildSystem::Bazel:
        return forBazel(files);
    case BuildSystem::Python:
        return {{.kind = NeedKind::Python, .name = "pytest", .origin = origin}};
    case BuildSystem::Make:
        return {{.name = "make", .origin = origin}};
    default:
        // A script calls the tools that these files are for.
        return (files(".bazelversion") ? forBazel(files) : QList<Requirement>()) +
               forCargo(files).mid(1);
    }
}

} // namespace

QList<Requirement> inferredRequirements(BuildSystem system, const ProjectFiles& files, Api api) {
    QList<Requirement> all = forSystem(system, files);
    if (system != BuildSystem::Command && system != BuildSystem::Detect) {
        all.first().builds = all.first().kind == NeedKind::Tool;
    }
    return all + forApi(api);
}

QList<Requirement> joinedRequirements(const QList<Requirement>& declared,
                                      const QList<Requirement>& inferred) {
    QList<Requirement> all;
    for (const Requirement& need : declared + inferred) {
        const auto same = std::ranges::find_if(all, [&need](const Requirement& other) {
            return other.kind == need.kind && other.name == need.name;
        });
        if (same == all.end()) {
            all << need;
            continue;
        }
        same->gigabytes = std::max(same->gigabytes, need.gigabytes);
        same->optional = same->optional && (need.optional || !need.origin.isEmpty());
        const QString both = same->version + ", " + need.version;
        if (same->version.isEmpty()) {
            same->version = rangeOrNone(need.version);
        } else if (need.version.startsWith(">=") && need.version != same->version &&
                   !isWithin(versionIn(same->version), need.version)) {
            same->version = VersionRange::parse(both) ? both : same->version;
        }
    }
    return all;
}

} // namespace shakedown
