#include "jobs/project.h"

#include "formats/json.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "recipe/recipe_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace shakedown {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BuildOption, name, value, help, isSwitch, forGpu,
                                                failure)

namespace {

QString chosenWorkFolderIn(const QString& projectFolder) {
    const QString path = projectFolder + "/work-folder";
    return QString::fromUtf8(readFileOrEmpty(path));
}

} // namespace

QString projectIdOf(const QString& location) {
    return digestOf(location.toUtf8()).left(10);
}

QStringList workFoldersOf(const QString& projectFolder) {
    // Short, because Windows tools stop at 260 characters.
    const QString id = projectFolder.section('/', -1);
    QStringList folders{dataHome() + "/w/" + id};
    if (const QString chosen = chosenWorkFolderIn(projectFolder); !chosen.isEmpty()) {
        folders << QDir::cleanPath(chosen + "/" + id);
    }
    folders.removeDuplicates();
    return folders;
}

QString dataHome() {
    QString home = qEnvironmentVariable("SHAKEDOWN_HOME");
    if (home.isEmpty()) {
        home = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/shakedown";
    }
    makeFolder(home);
    return QDir(home).canonicalPath(); // Tools print resolved paths, which must compare equal.
}

QString turnsFolder() {
    return dataHome() + "/turns";
}

Project::Project(const QString& folderOrUrl)
    : m_source(locateProject(folderOrUrl)),
      m_folder(dataHome() + "/projects/" + projectIdOf(m_source.location)),
      m_workFolder(workFoldersOf(m_folder).last()) {}

QString Project::chosenWorkFolder() const {
    return chosenWorkFolderIn(m_folder);
}

void Project::chooseWorkFolder(const QString& folder) const {
    QString resolved;
    if (!folder.isEmpty()) {
        resolved = QDir::isAbsolutePath(folder) ? QDir(folder).canonicalPath() : QString();
        if (resolved.isEmpty() ||
            (resolved + "/").startsWith(m_source.location + "/", systemCase)) {
            throw Error::input(
                {.code = "bad-options",
                 .summary = tr("Shakedown cannot build in “%1”.").arg(folder),
                 .remedy =
                     tr("Give the whole path of a folder that exists, outside the repository.")});
        }
    }
    writeFile(m_folder + "/work-folder", resolved.toUtf8());
}

Mirror Project::mirror(std::stop_token stop, ProgressSink progress) const {
    return {m_source, m_folder + "/mirror.git", std::move(stop), std::move(progress)};
}

QString Project::workspace(Side side) const {
    return m_workFolder + "/" + nameOf(side);
}

QString buildFolderOf(const QString& workspace, const QString& target, const QString& type) {
    static const QRegularExpression unsafe("[^a-z0-9-]");
    const QString kind = target + "-" + (type.isEmpty() ? "default" : type);
    return workspace + "-" + kind.toLower().remove(unsafe);
}

Recipe Project::settings() const {
    const QString path = m_folder + "/settings.json";
    return QFile::exists(path) ? readRecipe(path, path) : Recipe();
}

void Project::saveSettings(const Recipe& settings) const {
    const QByteArray text = recipeText(settings);
    parseRecipe(text, tr("the options"));
    writeFile(m_folder + "/settings.json", text);
}

QString Project::memoryFile(const QString& kind, const QString& subject) const {
    const bool plain = subject.isEmpty() || subject == "cpu";
    return m_folder + "/" + kind + (plain ? "" : "-" + QString(subject).remove(':')) + ".json";
}

std::optional<TestSetup> Project::rememberedSetup(const QString& question,
                                                  const QString& subject) const {
    const QString path = memoryFile("detected", subject);
    const Json found = QFile::exists(path) ? parseJson(readFile(path)) : Json();
    if (!found.is_object() || (!question.isEmpty() && question != textOf(found, "question"))) {
        return std::nullopt;
    }
    return TestSetup{textOf(found, "preset"), found.value("switches", Variables())};
}

void Project::rememberSetup(const QString& question, const TestSetup& setup,
                            const QString& subject) const {
    writeFile(
        memoryFile("detected", subject),
        jsonText({{"question", question}, {"preset", setup.preset}, {"switches", setup.switches}}));
}

std::vector<BuildOption> Project::rememberedOptions(const QString& target) const {
    const QString path = memoryFile("options", target);
    const Json found = QFile::exists(path) ? parseJson(readFile(path)) : Json();
    return found.is_array() ? found.get<std::vector<BuildOption>>() : std::vector<BuildOption>();
}

void Project::rememberOptions(const QString& target,
                              const std::vector<BuildOption>& options) const {
    writeFile(memoryFile("options", target), jsonText(options));
}

QString Project::testHistoryFile(const QString& target) const {
    return m_folder + "/history-" + QString(target).remove(':');
}

bool Project::isTrusted() const {
    return QFile::exists(m_folder + "/trusted");
}

void Project::trust() const {
    writeFile(m_folder + "/trusted", m_source.location.toUtf8() + '\n');
}

} // namespace shakedown
