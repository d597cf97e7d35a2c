#include "jobs/ci/evidence_import.h"

#include "ci/github_link.h"
#include "jobs/ci/known_causes.h"
#include "jobs/ci/seen_tests.h"
#include "jobs/fact_names.h"
#include "jobs/import_job.h"
#include "jobs/job.h"
#include "jobs/project.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "model/verdict.h"
#include "process/files.h"
#include "store/store.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QTemporaryDir>

namespace shakedown {
namespace {

/// Relative to the checkout, where the folder is one that a CI system is known to use for it.
QString inRepository(QString file) {
    static const QRegularExpression root(
        R"(\A(?:(?:/home/runner/work|/Users/runner/work|/__w|[A-Za-z]:/a|/builds|/home/travis/build)/[^/]+/[^/]+|)"
        R"(/home/vsts/work/\d+/s|/home/circleci/project|(?:[A-Za-z]:|/home/appveyor)/projects/[^/]+)/)");
    const QString plain = QString(file).replace('\\', '/');
    return plain.contains(root) ? QString(plain).remove(root) : file;
}

Revision revisionIn(const CiReport& report) {
    const QString name =
        report.pullRequest > 0 ? QString("pr/%1").arg(report.pullRequest) : report.branch;
    Revision revision{
        .name = name.isEmpty() ? clipped(report.source, 80) : name,
        .commit = report.commit,
        .subject = dotted({tr("Imported from %1").arg(clipped(report.source, 80)), report.job})};
    if (!report.mergeHead.isEmpty()) {
        revision.merge = {tr("its base"), report.mergeInto, report.mergeHead};
    }
    return revision;
}

/// The log itself may be huge, so the run keeps only the parts that its results point to.
class Excerpts {
public:
    explicit Excerpts(const Transcript& log) : m_name(log.name()), m_file(log.path()) {
        if (!m_file.open(QIODevice::Append)) {
            throwFileError(log.path(), m_file.errorString());
        }
    }

    LogSpan add(const QString& title, const QString& text) {
        if (text.isEmpty()) {
            return {};
        }
        write("── " + title + '\n');
        const qint64 begin = m_file.pos();
        write(text + "\n\n");
        return {m_name, begin, m_file.pos()};
    }

private:
    void write(const QString& text) {
        if (m_file.write(text.toUtf8()) < 0 || !m_file.flush()) {
            throwFileError(m_file.fileName(), m_file.errorString());
        }
    }

    QString m_name;
    QFile m_file;
};

void reportTests(const CiEvidence& evidence, Excerpts& excerpts, Job& job) {
    QHash<QString, UniqueNames> names;
    QMap<QString, Status> entries;
    for (const SeenTest& seen : evidence.tests) {
        TestResult result = resultInStep(seen, seen.step.simplified(), evidence.report.source);
        result.id.name = names[result.id.entry].take(result.id.name);
        result.failure.file = inRepository(result.failure.file);
        result.output = excerpts.add(result.id.name, seen.printed);
        for (Attempt& attempt : result.attempts) {
            attempt.output = {};
        }
        if (!entries.contains(result.id.entry)) {
            job.report(EntryStarted{.entry = result.id.entry, .framework = seen.framework});
        }
        Status& entry = entries[result.id.entry];
        entry = result.status == Status::Failed ? Status::Failed : entry;
        job.report(result);
    }
    for (const auto& [entry, status] : entries.asKeyValueRange()) {
        job.report(EntryFinished{entry, status});
    }
}

Status reportEvidence(const CiEvidence& evidence, Job& job, const Transcript& log) {
    const CiReport& report = evidence.report;
    Excerpts excerpts(log);
    excerpts.add(tr("The script of the step that failed"), report.failedScript.join('\n'));
    const qint64 begin = QFileInfo(log.path()).size();
    for (SeenMessage seen : evidence.errors) {
        seen.message.file = inRepository(seen.message.file);
        seen.message.output = excerpts.add(tr("Build error"), seen.printed);
        job.report(seen.message);
    }
    excerpts.add(tr("How it ended"), report.lastWords.join('\n'));
    const LogSpan failure{log.name(), begin, QFileInfo(log.path()).size()};
    reportTests(evidence, excerpts, job);
    for (const Diagnosis& problem : evidence.problems) {
        job.report(Note{StageName::Import, problem});
    }
    std::ranges::for_each(knownCausesOf(job.run(), log.folder(), failure, {}), job.sink());
    return Status::Passed;
}

Run stored(const CiEvidence& evidence, const QString& project) {
    CiReport report = evidence.report;
    report.cutShort = report.cutShort || std::ranges::count(evidence.problems, unreadableResults,
                                                            &Diagnosis::code) > 0;
    report.failed = evidence.jobFailed;
    Job job({.project = project, .target = importedTarget}, [](const Event&) {}, {});
    job.report(report);
    job.report(RevisionResolved{Side::Head, revisionIn(report)});
    Variables facts = report.facts;
    facts.insert({{"Imported from", report.source},
                  {"CI system",
                   report.provider == CiProvider::Unknown ? QString() : titleOf(report.provider)},
                  {"Repository", report.repository},
                  {jobNameFact, report.job},
                  {"Failed step", report.failedStep}});
    for (const ShuffleSeed& one : report.seeds.mid(0, 20)) {
        facts.insert(
            dotted({"Seed", one.entry,
                    one.framework == Framework::ExitCode ? "ctest" : nameOf(one.framework)}),
            one.seed);
    }
    for (const auto& [name, value] : facts.asKeyValueRange()) {
        if (!value.isEmpty()) {
            job.report(Fact{name, value});
        }
    }
    job.stage(StageName::Import,
              [&](const Transcript& log) { return reportEvidence(evidence, job, log); });
    const RunFinished verdict = judge(job.run());
    const Run run = job.finish(verdict);
    if (run.error && run.error->code != verdict.error.value_or(Diagnosis()).code) {
        throw Error(run.errorKind, *run.error);
    }
    return run;
}

/// Empty unless all are plain files: what a link or a pipe gives may differ each time.
QString digestOfSources(const QString& project, const QStringList& sources) {
    QStringList parts{QCoreApplication::applicationVersion(), project};
    for (const QString& source : sources) {
        QFile file(source);
        QCryptographicHash hash(QCryptographicHash::Sha256);
        if (!QFileInfo(source).isFile() || !file.open(QIODevice::ReadOnly) ||
            !hash.addData(&file)) {
            return {};
        }
        parts << QFileInfo(source).fileName() << hash.result().toHex();
    }
    return digestOf(parts.join('\n').toUtf8());
}

/// The earlier run that has `mark`, or else a new one. The mark lies among the run's logs, so that
/// a run whose excerpts were cleaned away is not taken again.
Run storedOnce(const CiEvidence& evidence, const QString& project, const QString& mark) {
    const auto markOf = [home = dataHome(), &mark](const QString& id) {
        return runFolder(home, id) + "/" + mark;
    };
    Store store(dataHome());
    for (const RunSummary& earlier : store.runs(project)) {
        if (QFile::exists(markOf(earlier.id))) {
            if (Run run = store.load(earlier.id); run.imported && run.request.machine.isEmpty()) {
                return run;
            }
        }
    }
    Run run = stored(evidence, project);
    writeFile(markOf(run.id), {});
    return run;
}

} // namespace

bool holdsEvidence(const QStringList& sources) {
    return std::ranges::any_of(
        sources, [](const QString& one) { return isGitHubLink(one) || isEvidence(one); });
}

std::vector<Run> importEvidence(const QString& project, const QStringList& sources,
                                const std::stop_token& stop, const ProgressSink& progress) {
    const QString location = project.isEmpty() ? QString("") : Project(project).source().location;
    // The system's temporary folder may be in memory, and a log may be huge.
    const QTemporaryDir scratch(dataHome() + "/import-XXXXXX");
    if (!scratch.isValid()) {
        throwFileError(dataHome(), scratch.errorString());
    }
    const QString digest = digestOfSources(location, sources);
    std::vector<CiEvidence> all =
        sources.size() == 1 && isGitHubLink(sources.first())
            ? fetchEvidence(sources.first(), scratch.path(), stop, progress)
            : readEvidence(sources, scratch.path(), stop, progress);
    if (std::ranges::any_of(all, &CiEvidence::showsFailure)) {
        std::erase_if(all, [](const CiEvidence& one) {
            return one.fromLog && !one.showsFailure() && !one.report.cutShort &&
                   one.problems.isEmpty();
        });
    }
    std::vector<Run> runs;
    for (const CiEvidence& evidence : all) {
        throwIfCancelled(stop);
        progress({std::ssize(runs), std::ssize(all), tr("Storing")});
        const QString mark = "source-" + digest + "-" + QString::number(runs.size());
        runs.push_back(digest.isEmpty() ? stored(evidence, location)
                                        : storedOnce(evidence, location, mark));
    }
    return runs;
}

} // namespace shakedown
