#include "environment/tools.h"

#include "environment/prefix.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// Windows has a python.exe and a python3.exe that only open the Store.
bool isStoreStub(const QString& program) {
    return onWindows && program.contains("/Microsoft/WindowsApps/python", Qt::CaseInsensitive);
}

QString programAlong(const ToolFacts& tool, const QStringList& folders, Variables environment) {
    environment = overlaidEnvironment(environment, {{"PATH", folders.join(QDir::listSeparator())}});
    for (const QString& name : tool.programs) {
        if (QString path = findProgram(name, environment); !path.isEmpty() && !isStoreStub(path)) {
            return path;
        }
    }
    return {};
}

QStringList pathOf(const Variables& environment) {
    return variableOf(environment, "PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
}

QStringList usualFoldersOf(const ToolFacts& tool, const Variables& environment) {
    static const QRegularExpression variable(R"(\A\$\{(\w+)\}/?)");
    QStringList folders;
    for (const QString& glob :
         tool.folders + QStringList("${LOCALAPPDATA}/Microsoft/WinGet/Links")) {
        const QRegularExpressionMatch match = variable.match(glob);
        const QString start = match.hasMatch() ? variableOf(environment, match.captured(1)) : "/";
        if (!start.isEmpty()) {
            folders += foldersMatching(QDir::fromNativeSeparators(start),
                                       glob.mid(match.capturedLength()));
        }
    }
    return folders;
}

} // namespace

ToolFacts factsOfTool(const QString& name) {
    static const Json catalogue = parseJson(readFile(":/environment/tools.json"));
    const Json& known = member(catalogue, qUtf8Printable(name.toLower()));
    const Json entry = known.is_object() ? known : Json::object();
    ToolFacts facts{
        .name = name,
        .title = entry.value("title", name),
        .programs = entry.value("programs", QStringList(known.is_object() ? name.toLower() : name)),
        .questions = entry.value("ask", QList<QStringList>{{"--version"}}),
        .pattern = textOf(entry, "pattern"),
        .folders = entry.value("folders", QStringList()),
        .rootVariables = entry.value("roots", QStringList()),
        .page = textOf(entry, "page")};
    for (const Installer installer :
         {Installer::Apt, Installer::Pacman, Installer::Winget, Installer::Conda}) {
        facts.packages.insert(installer, textOf(entry, nameOf(installer)));
    }
    return facts;
}

ToolSearch::ToolSearch(QString ownFolder, std::shared_ptr<ToolVersions> known, std::stop_token stop)
    : m_ownFolder(std::move(ownFolder)), m_versions(std::move(known)), m_stop(std::move(stop)) {}

FoundTool ToolSearch::identify(const ToolFacts& tool, const QString& program,
                               const Variables& environment) {
    if (const auto known = m_versions->constFind(program); known != m_versions->cend()) {
        return {program, *known};
    }
    QString version;
    // Bazelisk would download a Bazel in order to answer.
    for (qsizetype i = 0; i < tool.questions.size() && version.isEmpty() && !isBazelisk(program);
         ++i) {
        const Captured answer = capture(
            {program, tool.questions[i], QDir::rootPath(), withTool(environment, tool, program)},
            m_stop, 60);
        const QString text = QString::fromUtf8(answer.output) + '\n' + answer.errors;
        if (answer.end.succeeded()) {
            version = tool.pattern.isEmpty()
                          ? versionIn(text)
                          : QRegularExpression(tool.pattern, QRegularExpression::MultilineOption)
                                .match(text)
                                .captured(1);
        }
    }
    m_versions->insert(program, version);
    return {program, version};
}

std::optional<FoundTool> ToolSearch::onPath(const ToolFacts& tool, const Variables& environment) {
    const QString program = programAlong(tool, pathOf(environment), environment);
    return program.isEmpty() ? std::nullopt : std::optional(identify(tool, program, environment));
}

std::optional<FoundTool> ToolSearch::inFolder(const ToolFacts& tool, const QString& folder,
                                              const Variables& environment) {
    const QString program = programAlong(
        tool, {folder, folder + "/bin", folder + "/Library/bin", folder + "/Scripts"}, environment);
    return program.isEmpty() ? std::nullopt : std::optional(identify(tool, program, environment));
}

QList<FoundTool> ToolSearch::installedAside(const ToolFacts& tool, const Variables& environment) {
    // An empty path would mean the working folder, which may be a repository whose code must not
    // run.
    const QStringList own = m_ownFolder.isEmpty()
                                ? QStringList()
                                : foldersMatching(m_ownFolder, tool.name.toLower() + "@*");
    QList<FoundTool> found;
    for (const QString& folder : own + usualFoldersOf(tool, environment)) {
        if (const std::optional<FoundTool> copy = inFolder(tool, folder, environment)) {
            found << *copy;
        }
    }
    std::ranges::stable_sort(found, std::greater(), [](const FoundTool& copy) {
        return QVersionNumber::fromString(copy.version);
    });
    return found;
}

QList<FoundTool> ToolSearch::alongPath(const ToolFacts& tool, const Variables& environment) {
    QList<FoundTool> found;
    for (const QString& folder : pathOf(environment)) {
        if (const QString program = programAlong(tool, {folder}, environment); !program.isEmpty()) {
            found << identify(tool, program, environment);
        }
    }
    return found;
}

Variables withTool(Variables environment, const ToolFacts& tool, const QString& program) {
    const QString folder = QFileInfo(program).path();
    for (const QString& name : tool.rootVariables) {
        environment = overlaidEnvironment(
            environment, {{name, QDir::toNativeSeparators(QFileInfo(folder).path())}});
    }
    return withLeading(environment, "PATH", {folder});
}

bool isBazelisk(const QString& program) {
    const QFileInfo info(program);
    constexpr qint64 smallestBazel = 20'000'000;
    return info.baseName() == "bazelisk" ||
           (info.baseName() == "bazel" && info.size() < smallestBazel &&
            fileContainsAny(program, {"BAZELISK_BASE_URL"}));
}

} // namespace shakedown
