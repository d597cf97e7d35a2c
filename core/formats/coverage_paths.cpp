#include "formats/coverage_paths.h"

#include "model/platform.h"

#include <QDir>
#include <QHash>
#include <QSet>

#include <algorithm>
#include <functional>

namespace shakedown {
namespace {

/// The path in the repository for each name in a report that has one.
using Places = QMap<QString, QString>;

/// Also as the other system writes it.
bool isAbsolute(const QString& path) {
    return path.startsWith('/') || path.mid(1, 2) == ":/";
}

QString joined(const QString& folder, const QString& path) {
    return QDir::cleanPath(isAbsolute(path) || folder.isEmpty() ? path : folder + "/" + path);
}

QString keyOf(const QString& path) {
    return onWindows ? path.toLower() : path;
}

class Placer {
public:
    Placer(const CoverageReport& report, const SourceTree& tree)
        : m_report(report), m_top(tree.checkout + "/") {
        for (const QString& path : tree.files) {
            m_tracked.insert(keyOf(path), path);
        }
    }

    [[nodiscard]] Places startingAt(const QString& folder) const {
        return placesBy([&](const QString& path) {
            const QString whole = joined(folder, path);
            const QString resolved = QFileInfo(whole).canonicalFilePath();
            return trackedBelow(m_top, resolved.isEmpty() ? whole : resolved);
        });
    }

    /// A report from a container or Wine has the repository in a folder that does not exist here.
    /// One folder must serve for all, or any system header could pass for a file of its name.
    [[nodiscard]] Places fromElsewhere() const {
        QMap<QString, int> votes;
        for (const QString& name : m_report.files.keys()) {
            for (const QString& path : spellingsOf(name)) {
                for (qsizetype end = path.indexOf('/'); end >= 0 && !QFileInfo::exists(path);
                     end = path.indexOf('/', end + 1)) {
                    votes[path.left(end + 1)] += m_tracked.contains(keyOf(path.mid(end + 1)));
                }
            }
        }
        const auto best = std::max_element(votes.cbegin(), votes.cend());
        if (best == votes.cend()) {
            return {};
        }
        return placesBy([&](const QString& path) { return trackedBelow(best.key(), path); });
    }

private:
    [[nodiscard]] QStringList spellingsOf(const QString& name) const {
        QStringList paths;
        for (const QString& root : m_report.roots.isEmpty() ? QStringList("") : m_report.roots) {
            paths << joined(root, name);
        }
        return paths;
    }

    [[nodiscard]] QString trackedBelow(const QString& top, const QString& path) const {
        return path.startsWith(top, systemCase) ? m_tracked.value(keyOf(path.mid(top.size())))
                                                : QString();
    }

    [[nodiscard]] Places placesBy(const std::function<QString(const QString&)>& place) const {
        Places places;
        for (const QString& name : m_report.files.keys()) {
            QSet<QString> found;
            for (const QString& path : spellingsOf(name)) {
                found << place(path);
            }
            found.remove({});
            if (found.size() == 1) {
                places.insert(name, *found.cbegin());
            }
        }
        return places;
    }

    const CoverageReport& m_report;
    QString m_top;
    QHash<QString, QString> m_tracked;
};

} // namespace

FileHits placeInRepository(const CoverageReport& report, const SourceTree& tree) {
    const Placer placer(report, tree);
    Places best;
    for (const QString& folder : tree.startingFolders) {
        if (Places places = placer.startingAt(folder); places.size() > best.size()) {
            best = std::move(places);
        }
    }
    if (best.isEmpty()) {
        best = placer.fromElsewhere();
    }
    FileHits placed;
    for (const auto& [name, path] : best.asKeyValueRange()) {
        addHits(placed[path], report.files[name]);
    }
    return placed;
}

} // namespace shakedown
