#include "checklist/distributions.h"

#include "formats/json.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown::qa {
namespace {

QStringList metadataLines(const QString& path) {
    return QFileInfo(path).isFile() ? QString::fromUtf8(readFile(path)).remove('\r').split('\n')
                                    : QStringList();
}

/// The description follows the first empty line, and may look like headers.
QStringList headerValues(const QStringList& lines, const QString& header) {
    QStringList values;
    for (const QString& line : lines.mid(0, lines.indexOf(QString()))) {
        if (line.startsWith(header + ":", Qt::CaseInsensitive)) {
            values << line.mid(header.size() + 1).trimmed();
        }
    }
    return values;
}

QString leadingPackageName(const QString& requirement) {
    static const QRegularExpression name(R"(\A[\w.-]*)");
    return name.match(requirement).captured();
}

QStringList recordedFiles(const QFileInfo& folder) {
    QStringList files;
    for (const QString& line : metadataLines(folder.filePath() + "/RECORD")) {
        QString path = line.section(',', 0, -3); // A hash and a size follow it.
        if (path.startsWith('"')) {
            path = path.mid(1, path.size() - 2).replace("\"\"", "\"");
        }
        if (!path.isEmpty()) {
            files << QDir::cleanPath(folder.dir().filePath(path));
        }
    }
    for (const QString& path : metadataLines(folder.filePath() + "/installed-files.txt")) {
        if (!path.isEmpty()) {
            files << QDir::cleanPath(QDir(folder.filePath()).filePath(path));
        }
    }
    return files;
}

Distribution pythonDistributionAt(const QFileInfo& info) {
    const QString folder = info.filePath();
    const QString name = info.suffix() == "dist-info" ? "/METADATA" : "/PKG-INFO";
    const QString record = info.isDir() ? folder + name : folder;
    const QStringList lines = metadataLines(record);
    const Json source = parseJson(metadataLines(folder + "/direct_url.json").join(' ').toUtf8());
    Distribution found{.name = headerValues(lines, "Name").value(0),
                       .version = headerValues(lines, "Version").value(0),
                       .record = record,
                       .written = QFileInfo(record).lastModified(),
                       .files = recordedFiles(info),
                       .requested = QFile::exists(folder + "/REQUESTED"),
                       .editable = member(member(source, "dir_info"), "editable") == true};
    std::ranges::transform(headerValues(lines, "Requires-Dist"), std::back_inserter(found.needs),
                           leadingPackageName);
    if (info.suffix() == "dist-info") {
        found.tags = headerValues(metadataLines(folder + "/WHEEL"), "Tag");
    }
    return found;
}

Distribution condaDistributionAt(const QFileInfo& record, const QString& prefix) {
    const Json json = parseJson(readFile(record.filePath()));
    Distribution found{.name = textOf(json, "name"),
                       .version = textOf(json, "version"),
                       .record = record.filePath(),
                       .written = record.lastModified()};
    for (const Json& file : member(json, "files")) {
        if (file.is_string()) {
            found.files << QDir::cleanPath(prefix + "/" + file.get<QString>());
        }
    }
    for (const Json& need : member(json, "depends")) {
        if (need.is_string()) {
            found.needs << leadingPackageName(need.get<QString>());
        }
    }
    return found;
}

/// conda links `lib/python3.1` to `lib/python3.11`.
QStringList sitePackagesIn(const QString& prefix) {
    QStringList folders = foldersMatching(prefix, "lib*/py*/site-packages");
    folders.removeIf([](const QString& folder) {
        const QFileInfo python(QFileInfo(folder).path());
        return isLink(python) || isLink(QFileInfo(python.path()));
    });
    return folders << prefix + "/Lib/site-packages";
}

} // namespace

QList<Distribution> distributionsIn(const QString& prefix) {
    if (prefix.isEmpty()) {
        return {};
    }
    QList<Distribution> byConda;
    for (const QFileInfo& record :
         QDir(prefix + "/conda-meta").entryInfoList({"*.json"}, QDir::Files)) {
        byConda << condaDistributionAt(record, prefix);
    }
    QList<Distribution> byPip;
    QList<Distribution> otherNames; // conda's `pytorch` is also Python's `torch`.
    for (const QString& folder : sitePackagesIn(prefix)) {
        for (const QFileInfo& info : QDir(folder).entryInfoList({"*.dist-info", "*.egg-info"})) {
            const Distribution found = pythonDistributionAt(info);
            const auto owner = std::ranges::find_if(byConda, [&found](const Distribution& one) {
                return one.files.contains(QDir::cleanPath(found.record));
            });
            if (owner == byConda.end()) {
                byPip << found;
            } else {
                otherNames << *owner;
                otherNames.last().name = found.name;
                otherNames.last().version = found.version;
            }
        }
    }
    QList<Distribution> all;
    for (const Distribution& one : byPip + byConda + otherNames) {
        if (!one.name.isEmpty() && distributionNamed(all, one.name) == nullptr) {
            all << one;
        }
    }
    return all;
}

QString normalPackageName(const QString& name) {
    static const QRegularExpression separators("[-_.]+");
    return name.trimmed().toLower().replace(separators, "-");
}

const Distribution* distributionNamed(const QList<Distribution>& all, const QString& name) {
    const auto found = std::ranges::find(all, normalPackageName(name), [](const Distribution& one) {
        return normalPackageName(one.name);
    });
    return found == all.end() ? nullptr : &*found;
}

QList<Distribution> dependenciesOf(const Distribution& package, const QList<Distribution>& all) {
    QList<Distribution> reached{package};
    for (qsizetype at = 0; at < reached.size(); ++at) {
        const QStringList needs = reached[at].needs;
        for (const QString& name : needs) {
            const Distribution* found = distributionNamed(all, name);
            if (found != nullptr && distributionNamed(reached, name) == nullptr) {
                reached << *found;
            }
        }
    }
    return reached.mid(1);
}

QString firstAskedFor(const QString& line, const QList<Distribution>& added) {
    static const QRegularExpression between(R"([\s"';&|]+)");
    static const QRegularExpression wheelOrChannel(R"(.*::|.*[/\\](?=.*\.whl\z)|-\d.*\.whl\z)");
    static const QStringList installers{"pip", "setuptools", "wheel", "uv", "python", "conda"};
    QList<Distribution> candidates = added;
    candidates.removeIf([](const Distribution& one) { return installers.contains(one.name); });
    QString previous;
    for (QString word : line.split(between, Qt::SkipEmptyParts)) {
        const bool isChannel = previous == "-c" || previous == "--channel";
        previous = word;
        const Distribution* found =
            distributionNamed(candidates, leadingPackageName(word.remove(wheelOrChannel)));
        if (found != nullptr && !isChannel) {
            return found->name;
        }
    }
    const auto requested = std::ranges::find_if(candidates, &Distribution::requested);
    return requested == candidates.end() ? QString() : requested->name;
}

} // namespace shakedown::qa
