#include "jobs/checklist/source.h"

#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "git/lookups.h"
#include "git/pull_request.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "store/rounds.h"

#include <QDir>

namespace shakedown::qa {
namespace {

constexpr qint64 largestWrittenFile = 16 << 20;

[[noreturn]] void throwAbsent(const QString& path) {
    throw Error::input({.code = "bad-checklist", .summary = tr("There is no file %1.").arg(path)});
}

void requireFile(const QString& path) {
    if (!QFileInfo(path).isFile()) {
        throwAbsent(path);
    }
    if (QFileInfo(path).size() > largestWrittenFile) {
        throw Error::input(
            {.code = "bad-checklist",
             .summary = tr("%1 is larger than %2.").arg(path, bytesText(largestWrittenFile))});
    }
}

QByteArray readWritten(const QString& path) {
    requireFile(path);
    return readFile(path);
}

/// Empty outside a repository, as the user's own checklists are even if their home folder is one.
QString repositoryHolding(const QString& file) {
    try {
        return file.startsWith(dataHome() + "/projects/")
                   ? QString()
                   : locateProject(QFileInfo(file).path()).location;
    } catch (const Error& error) {
        if (error.diagnosis().code != "not-a-repository") {
            throw;
        }
        return {};
    }
}

/// A fork's code needs consent for each commit, which a nightly run could not ask for.
Revision releasedRevision(const Mirror& mirror, const QString& ref) {
    if (readsAsPullRequest(ref) && !findRevision(mirror, ref)) {
        throw Error::input({.code = "unknown-ref",
                            .summary = tr("A checklist cannot test the pull request %1.").arg(ref),
                            .remedy = tr("Name a branch, tag or commit.")});
    }
    return mirror.resolve(ref);
}

QString withVersion(QString ref, const Release& release) {
    return ref.replace("${version}", release.version);
}

QStringList refsOf(const Check& check) {
    if (const auto* tests = std::get_if<step::Tests>(&check.step)) {
        return {tests->ref};
    }
    if (const auto* compare = std::get_if<step::Compare>(&check.step)) {
        return {compare->base, compare->ref};
    }
    return check.buildsRepository() ? QStringList(std::get<step::Accuracy>(check.step).ref)
                                    : QStringList();
}

class SourceReader {
public:
    SourceReader(const RoundRequest& request, std::stop_token stop)
        : m_source{.request = request}, m_stop(std::move(stop)) {}

    Source read() {
        RoundRequest& request = m_source.request;
        const bool onDisk = QDir::isAbsolutePath(request.file) || request.project.isEmpty();
        QString holder;
        if (onDisk) {
            requireFile(request.file);
            request.file = QFileInfo(request.file).canonicalFilePath();
            holder = repositoryHolding(request.file);
        }
        openProject(request.project.isEmpty() ? holder : request.project);
        m_source.home = onDisk ? homeOnDisk(holder) : inProject(request.file.section('/', 0, -2));
        m_source.checklist = parseChecklist(bytesOf(request.file), request.file);
        m_source.release.version = m_source.checklist.version;
        resolveRefs();
        m_source.entries = entries();
        return m_source;
    }

private:
    void openProject(const QString& location) {
        RoundRequest& request = m_source.request;
        if (location.isEmpty() && !request.ref.isEmpty()) {
            throwNoRepository(
                tr("There is no repository in which to look for %1.").arg(request.ref));
        }
        if (location.isEmpty()) {
            return;
        }
        const Project project(location);
        request.project = project.source().location;
        m_mirror = project.mirror(m_stop);
        m_mirror->update();
        const Revision revision = releasedRevision(*m_mirror, request.ref);
        m_source.release = {
            .revision = revision.name, .commit = revision.commit, .changes = revision.snapshot};
    }

    [[noreturn]] static void throwNoRepository(const QString& summary) {
        throw Error::input({.code = "not-a-repository",
                            .summary = summary,
                            .remedy = tr("Keep the checklist in one, or name one with --repo.")});
    }

    [[nodiscard]] ChecklistHome inProject(const QString& folder) const {
        return {m_source.request.project, commitFor({}, m_source.release), folder};
    }

    [[nodiscard]] ChecklistHome homeOnDisk(const QString& holder) const {
        const RoundRequest& request = m_source.request;
        const QString folder = QFileInfo(request.file).path();
        if (holder.isEmpty()) {
            const bool own = m_mirror && folder == ownChecklistsOf(request.project);
            return own ? inProject({}) : ChecklistHome{.folder = folder};
        }
        const QString path = QDir(holder).relativeFilePath(request.file);
        ChecklistHome home = inProject(path.section('/', 0, -2));
        const Mirror mirror = Project(holder).mirror(m_stop);
        if (holder != request.project) {
            mirror.update();
            home = {holder, mirror.resolve({}).content(), home.folder};
        }
        const bool ofWorkingCopy = holder != request.project || request.ref.isEmpty();
        const bool ignored = ofWorkingCopy && !mirror.file(home.content, path);
        return ignored ? ChecklistHome{.folder = folder} : home;
    }

    [[nodiscard]] QByteArray bytesOf(const QString& path) const {
        if (QDir::isAbsolutePath(path) || !m_mirror) {
            return readWritten(path);
        }
        const std::optional<QByteArray> bytes = m_mirror->file(m_source.home.content, path);
        if (!bytes) {
            throwAbsent(path);
        }
        return *bytes;
    }

    void resolveRefs() {
        Release& release = m_source.release;
        for (const Check& check : std::as_const(m_source.checklist.checks)) {
            for (const QString& written : refsOf(check)) {
                if (!m_mirror) {
                    throwNoRepository(tr("The check “%1” builds a repository, and there is none.")
                                          .arg(check.name));
                }
                if (const QString ref = withVersion(written, release); !ref.isEmpty()) {
                    release.refs.insert(ref, releasedRevision(*m_mirror, ref).commit);
                }
            }
        }
    }

    [[nodiscard]] QList<MatrixEntry> entries() const {
        const MatrixSource& matrix = m_source.checklist.matrix;
        const QString& file = m_source.request.file;
        if (const auto* written = std::get_if<WrittenMatrix>(&matrix)) {
            return entriesOf(*written, file);
        }
        if (const auto* beside = std::get_if<MatrixFile>(&matrix)) {
            const QString path = QDir::cleanPath(QFileInfo(file).dir().filePath(beside->path));
            return entriesOf(parseMatrix(bytesOf(path), path), path);
        }
        QList<MatrixEntry> sole;
        if (std::holds_alternative<std::monostate>(matrix)) {
            sole << soleEntry();
        }
        return sole;
    }

    Source m_source;
    std::stop_token m_stop;
    std::optional<Mirror> m_mirror;
};

/// One that cannot be read is listed by its file, and says why when it is chosen.
QString nameIn(const std::function<QByteArray()>& bytes, const QString& file) {
    try {
        return parseChecklist(bytes(), file).name;
    } catch (const Error&) {
        return QFileInfo(file).fileName();
    }
}

} // namespace

Source readSource(const RoundRequest& request, const std::stop_token& stop) {
    return SourceReader(request, stop).read();
}

Round unstartedRound(const Source& source) {
    Round round{.request = source.request,
                .home = source.home,
                .checklist = source.checklist,
                .release = source.release,
                .entries = source.entries};
    round.entries.removeIf([&channel = source.request.channel](const MatrixEntry& entry) {
        return !channel.isEmpty() && entry.fields.value("channel") != channel;
    });
    return round;
}

QStringList channelsOf(const QList<MatrixEntry>& entries) {
    QStringList channels;
    for (const MatrixEntry& entry : entries) {
        channels << entry.fields.value("channel");
    }
    channels.removeDuplicates();
    channels.removeAll({});
    return channels;
}

void fetchProjectOf(const RoundRequest& request, const std::stop_token& stop) {
    const QString project =
        request.project.isEmpty() ? repositoryHolding(request.file) : request.project;
    if (!project.isEmpty()) {
        Project(project).mirror(stop).fetch();
    }
}

QString commitFor(const QString& ref, const Release& release) {
    if (ref.isEmpty()) {
        return release.changes.isEmpty() ? release.commit : release.changes;
    }
    return release.refs.value(withVersion(ref, release));
}

QString ownChecklistsOf(const QString& project) {
    return dataHome() + "/projects/" + projectIdOf(project) + "/checklists";
}

QList<KnownChecklist> checklistsOf(const QString& project, const QString& also,
                                   const std::stop_token& stop) {
    const Mirror mirror = Project(project).mirror(stop);
    mirror.update();
    const QString content = mirror.resolve({}).content();
    QList<KnownChecklist> found;
    const auto add = [&found](const QString& file, const std::function<QByteArray()>& bytes) {
        if (std::ranges::count(found, file, &KnownChecklist::file) == 0) {
            found << KnownChecklist{file, nameIn(bytes, file)};
        }
    };
    for (const QString& path : mirror.paths(content)) {
        if (isChecklistName(path)) {
            add(mirror.source().hasWorkingCopy ? project + "/" + path : path,
                [&] { return mirror.file(content, path).value_or(QByteArray()); });
        }
    }
    for (const QFileInfo& own : QDir(ownChecklistsOf(project)).entryInfoList(QDir::Files)) {
        if (isChecklistName(own.fileName())) {
            add(own.filePath(), [&own] { return readWritten(own.filePath()); });
        }
    }
    if (QDir::isAbsolutePath(also) && QFileInfo(also).isFile()) {
        add(also, [&also] { return readWritten(also); });
    }
    for (const RoundSummary& round : Rounds(dataHome()).list()) {
        const QString& file = round.request.file;
        if (round.request.project != project) {
            continue;
        }
        if (QDir::isAbsolutePath(file) && QFile::exists(file)) {
            add(file, [&file] { return readWritten(file); });
        }
        if (std::ranges::count(found, round.checklist, &KnownChecklist::name) == 0) {
            found << KnownChecklist{.name = round.checklist};
        }
    }
    return found;
}

} // namespace shakedown::qa
