#include "jobs/coverage_stage.h"

#include "git/changed_lines.h"
#include "jobs/line_measurement.h"
#include "model/glob.h"
#include "model/text.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace shakedown {
namespace {

class Exclusions {
public:
    explicit Exclusions(const QStringList& globs) {
        static const QRegularExpression ends(R"(^\.?/|/$)");
        for (QString glob : globs) {
            glob = glob.trimmed().replace('\\', '/').remove(ends);
            m_patterns << globRegex(glob) << globRegex(glob + "/*");
        }
    }

    [[nodiscard]] bool has(const QString& path) const {
        return std::ranges::any_of(m_patterns, [&path](const QRegularExpression& pattern) {
            return path.contains(pattern);
        });
    }

    [[nodiscard]] FileHits appliedTo(FileHits files) const {
        files.removeIf([this](FileHits::iterator file) { return has(file.key()); });
        return files;
    }

private:
    QList<QRegularExpression> m_patterns;
};

struct Changes {
    QString since; ///< Empty if there is nothing to compare with.
    QMap<QString, FileChange> files;
};

/// What the changed lines are relative to.
std::optional<Revision> startOfChanges(const Mirror& mirror, const Run& run) {
    const Revision& head = *run.head;
    if (run.base && run.base->content() != head.content()) { // Not so with two targets.
        try {
            return mirror.mergeBase({.name = head.name, .commit = head.content()}, *run.base);
        } catch (const Error&) {
            return run.base; // With no common commit, every line that differs counts.
        }
    }
    if (head.merge) {
        return Revision{.name = head.merge->into, .commit = head.merge->intoCommit};
    }
    return head.snapshot.isEmpty() ? std::nullopt
                                   : std::optional(Revision{.name = "HEAD", .commit = head.commit});
}

Changes changesIn(const Mirror& mirror, const Run& run, const FileHits& measured,
                  const Exclusions& exclusions) {
    const std::optional<Revision> start = startOfChanges(mirror, run);
    if (!start) {
        return {};
    }
    QSet<QString> suffixes{"c",   "cc",  "cpp", "cxx", "cu", "hip", "h",  "hh", "hpp",
                           "hxx", "cuh", "inl", "ipp", "py", "rs",  "go", "js", "ts"};
    for (const QString& path : measured.keys()) {
        suffixes << QFileInfo(path).suffix().toLower();
    }
    suffixes.remove({});
    const auto isSource = [&](const QString& path) {
        return measured.contains(path) ||
               (suffixes.contains(QFileInfo(path).suffix().toLower()) && !exclusions.has(path));
    };
    const bool named = !start->commit.startsWith(start->name);
    return {named ? start->name + " " + start->shortCommit() : start->shortCommit(),
            changedLines(mirror, start->content(), run.head->content(), isSource)};
}

LineCount countOf(const LineHits& lines) {
    return {std::ranges::count(lines, true), lines.size()};
}

Coverage coverageFrom(const FileHits& head, const Changes& changes) {
    Coverage coverage{.changedSince = changes.since};
    for (const auto& [path, lines] : head.asKeyValueRange()) {
        FileCoverage file{.path = path, .changed = changes.files.value(path).lines};
        file.changed.removeIf([&hits = lines](int line) { return !hits.contains(line); });
        for (const auto& [line, ran] : lines.asKeyValueRange()) {
            (ran ? file.covered : file.uncovered) << line;
        }
        if (!lines.isEmpty()) {
            coverage.files.push_back(std::move(file));
        }
    }
    for (const auto& [path, change] : changes.files.asKeyValueRange()) {
        if (!head.contains(path) && !change.lines.isEmpty()) {
            coverage.unmeasured << path;
        }
    }
    return coverage;
}

void addBase(Coverage& coverage, const FileHits& base, const Changes& changes) {
    LineCount total;
    for (const LineHits& lines : base) {
        total.covered += countOf(lines).covered;
        total.total += lines.size();
    }
    coverage.base = total;
    for (FileCoverage& file : coverage.files) {
        const QString former = changes.files.value(file.path, {file.path, {}}).formerPath;
        if (base.contains(former)) {
            file.base = countOf(base[former]);
        }
    }
}

/// Empty, with a note, unless all of it could be measured.
std::optional<FileHits> measureBase(RunBuilds& builds, const Run& run, const EventSink& report,
                                    const Transcript& log) {
    try {
        const LineMeasurement base = measureLines(builds, Side::Base, run, report, log);
        if (!base.problems.empty()) {
            throw Error(base.problems.front());
        }
        return base.files;
    } catch (const Error& error) {
        const Diagnosis& cause = error.diagnosis();
        report(Note{StageName::Coverage,
                    {.code = "base-coverage-failed",
                     .summary = tr("The base's coverage could not be measured, so the total's "
                                   "change is not known."),
                     .evidence = QStringList(cause.summary) + cause.evidence.mid(0, 3),
                     .remedy = tr("The changed lines do not depend on it.")}});
        return std::nullopt;
    }
}

/// A minimum that had nothing to judge must not look as if it was met.
std::optional<Diagnosis> gapInMinimum(const Coverage& coverage) {
    if (coverage.changedMinimum > 0 && coverage.changedSince.isEmpty()) {
        return Diagnosis{.code = "coverage-minimum-unused",
                         .summary = tr("The minimum for changed lines was not applied, as there is "
                                       "nothing to compare with."),
                         .remedy = tr("Choose a revision to compare with.")};
    }
    if (coverage.changedMinimum > 0 && !coverage.unmeasured.isEmpty()) {
        return Diagnosis{.code = "coverage-unmeasured",
                         .summary = tr("The minimum was not applied to changed files that have no "
                                       "measured line."),
                         .evidence = {clipped(coverage.unmeasured.join(", "), 200)},
                         .remedy = tr("If they hold code, have the tests build and load them.")};
    }
    return std::nullopt;
}

} // namespace

Status runCoverage(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log) {
    const RecipeCoverage& recipe = builds.head().recipe().coverage;
    const Exclusions exclusions(recipe.exclusions);
    LineMeasurement head = measureLines(builds, Side::Head, run, report, log);
    const FileHits files = exclusions.appliedTo(head.files);
    const Changes changes = changesIn(builds.project().mirror(log.stop()), run, files, exclusions);
    Coverage coverage = coverageFrom(files, changes);
    if (coverage.files.empty()) {
        throw Error::input({.code = "no-coverage",
                            .summary = tr("Every measured file is excluded from coverage."),
                            .evidence = recipe.exclusions,
                            .remedy = tr("Narrow the paths to leave out, in Options.")});
    }
    coverage.source = head.source;
    coverage.changedMinimum = recipe.changedMinimum.value_or(0);
    if (builds.base() != nullptr && head.problems.empty()) {
        if (const std::optional<FileHits> base = measureBase(builds, run, report, log)) {
            addBase(coverage, exclusions.appliedTo(*base), changes);
        }
    }
    log.write(summaryOf(coverage) + ".");
    report(coverage);

    if (const std::optional<Diagnosis> gap = gapInMinimum(coverage)) {
        head.notes.push_back(*gap);
    }
    for (std::size_t i = 1; i < head.problems.size(); ++i) {
        head.notes.push_back(head.problems[i].diagnosis());
    }
    for (const Diagnosis& note : head.notes) {
        report(Note{StageName::Coverage, note});
    }
    if (!head.problems.empty()) {
        throw Error(head.problems.front());
    }
    return coverage.failsRun() ? Status::Failed : Status::Passed;
}

} // namespace shakedown
