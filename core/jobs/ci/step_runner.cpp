#include "jobs/ci/step_runner.h"

#include "git/workspace.h"
#include "jobs/ci/replacements.h"
#include "jobs/ci/seen_tests.h"
#include "jobs/ci/step_tests.h"
#include "jobs/stopwatch.h"
#include "model/ci_verdict.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "reports/text_report.h"
#include "store/store.h"

#include <QDir>

namespace shakedown {
namespace {

/// No further try starts after this, as a step may take hours.
constexpr double longestRetrying = 600;

std::optional<QByteArray> scriptOnDisk(const QString& path) {
    constexpr qint64 largest = 4 << 20;
    const QFileInfo info(path);
    return info.isFile() && info.isReadable() && info.size() <= largest
               ? std::optional(readFile(path))
               : std::nullopt;
}

Diagnosis doubtAbout(const QString& step, bool cutShort) {
    return {.code = testsMissing,
            .summary =
                (cutShort
                     ? tr("A test run in “%1” did not reach its summary, or does not add up to it.")
                     : tr("CTest found no tests in “%1”."))
                    .arg(step),
            .evidence = {step},
            .remedy = tr("The step passed all the same. Read its output under Steps.")};
}

} // namespace

void StepRunner::run(const CiJob& definition, const Run& earlier, const Transcript& log) {
    for (int index = 0; index < m_plan.steps.size(); ++index) {
        const PlannedStep& step = m_plan.steps[index];
        m_job.report(
            StepRecord{.index = index, .name = step.name, .action = step.action, .why = step.why});
    }
    const std::unique_ptr<StepSequence> sequence = definition.begin(m_site.folders());
    for (int index = 0; index < m_plan.steps.size(); ++index) {
        throwIfCancelled(m_job.stop());
        const CiStep step = sequence->next().value();
        m_job.report(StageProgressed{{index, m_plan.steps.size(), m_plan.steps[index].name}});
        const StepRecord record = index < m_job.request().ci->from
                                      ? carryOver(earlier, index)
                                      : perform(step, index, *sequence);
        m_job.report(record);
        log.write(dotted({tr(nameOf(record.end.value())), record.name, record.why}));
        m_failed = m_failed || (record.failsJob() && !record.carried);
        m_site.take(record.outcome);
        sequence->finished(record.outcome);
    }
}

/// A failure stays in the verdict, but no longer keeps later steps from running.
StepRecord StepRunner::carryOver(const Run& earlier, int index) {
    const auto there = [&earlier](LogSpan& span) {
        if (!span.file.isEmpty() && !span.file.startsWith("../")) {
            span.file.prepend("../" + earlier.id + "/");
        }
    };
    StepRecord record = earlier.steps.at(index);
    record.carried = true;
    record.outcome.end = record.failsJob() ? StepEnd::Passed : record.outcome.end;
    there(record.output);
    for (const auto& [name, entry] : earlier.entries.asKeyValueRange()) {
        if (stepOf({name}) == record.name) {
            m_job.report(
                EntryStarted{.entry = name, .command = entry.command, .log = record.output.file});
            m_job.report(EntryFinished{name, entry.status.value_or(Status::Failed)});
        }
    }
    for (const Note& note : earlier.notes) {
        if (note.diagnosis.code == testsMissing && note.diagnosis.evidence.contains(record.name)) {
            m_job.report(note);
        }
    }
    for (TestResult test : earlier.tests) {
        if (stepOf(test.id) == record.name) {
            there(test.output);
            std::ranges::for_each(test.attempts, there, &Attempt::output);
            m_job.report(test);
        }
    }
    return record;
}

/// What the plan skips stays skipped. What it runs is looked at again, as more is known by now.
void StepRunner::decide(StepRecord& record, CiStep& step, StepPlan& plan) {
    const PlannedStep& planned = m_plan.steps[record.index];
    if (planned.chosen && planned.conditionFails && !m_failed) {
        step.condition = StepCondition::Holds;
    }
    if (planned.script != planned.usualScript) {
        step.script = planned.script;
        step.action.clear();
        step.problem.clear();
    }
    step.environment.insert(m_job.request().environment);
    plan =
        planStep(step, {m_site.folders(), scriptOnDisk, m_site.isInContainer(), m_installPrefixes});
    m_installPrefixes = plan.installPrefixes;
    const bool asPlanned =
        planned.chosen || (planned.action == StepAction::Skip && !planned.conditionFails);
    record.action = asPlanned ? planned.action : plan.action;
    record.why = asPlanned ? planned.why : plan.why;
    if (step.condition == StepCondition::Fails) {
        record.action = StepAction::Skip;
        record.why = m_failed && !planned.conditionFails ? tr("An earlier step failed.") : plan.why;
    } else if (record.action == StepAction::Skip) {
        record.missed = planned.chosen ? planned.needsEdit
                                       : plan.needsEdit || planned.needsEdit || plan.runsTests;
    }
}

StepRecord StepRunner::perform(CiStep step, int index, const StepSequence& sequence) {
    StepRecord record{.index = index, .name = m_plan.steps[index].name, .mayFail = step.mayFail};
    const Transcript log(runFolder(dataHome(), m_job.run().id),
                         QString("step-%1.log").arg(index + 1), m_job.stop());
    const Stopwatch clock;
    try {
        provideBorrowed(sequence);
        StepPlan plan;
        decide(record, step, plan);
        record.script = step.script;
        if (record.action == StepAction::Skip) {
            record.end = StepEnd::Skipped;
            record.outcome = outcomeWithout(step, plan);
            return record;
        }
        record.started = true;
        record.output = {log.name()};
        m_job.report(record);
        if (record.action == StepAction::Replace) {
            record.outcome = replaceStep(step, plan, m_ci, m_site, m_job.sink(), log);
        } else {
            runScript(record, step, !plan.hazards.isEmpty(), log);
        }
    } catch (const Error& error) {
        log.write(diagnosisText(error.diagnosis()));
        record.output = {log.name()};
        record.lastWords = diagnosisText(error.diagnosis()).trimmed().split('\n');
        record.outcome = {.end = StepEnd::Failed};
    }
    record.end = record.outcome.end;
    record.seconds = clock.seconds();
    return record;
}

void StepRunner::provideBorrowed(const StepSequence& sequence) {
    for (const RepositoryRef& other : sequence.borrowed()) {
        if (!m_borrowed.contains(other)) {
            m_borrowed << other;
            const CommitInMirror found = m_ci.others().find(other);
            checkOut(found.mirror, found.commit, m_site.folders().of(other), Submodules::LeftOut);
        }
    }
}

void StepRunner::runScript(StepRecord& record, const CiStep& step, bool mayElevate,
                           const Transcript& log) {
    const StepFiles files = m_site.filesOf(record.index);
    record.command = m_site.commandFor(step, files, mayElevate);
    log.write(withoutCredentials(step.script.trimmed()) + '\n');
    if (!QFileInfo(record.command.directory).isDir()) {
        throw Error::blocked(
            {.code = "missing-folder",
             .summary =
                 tr("Its working directory, %1, does not exist.").arg(record.command.directory)});
    }
    m_job.report(record);
    StepTests tests(record, m_question, m_job);
    const Transcript::Ran ran = tryScript(record, step.timeout, tests, record.outcome, log);
    readStepFiles(files, m_site.wholeEnvironmentOf(record.command), record.outcome);
    const bool passed = ran.end.succeeded() && record.outcome.end != StepEnd::Failed;
    record.outcome.end = passed ? StepEnd::Passed : StepEnd::Failed;
    if (!passed) {
        record.lastWords = log.lastWords(ran);
        (record.lastWords << describe(ran.end)).removeDuplicates();
    }
    tests.openPassedEntries();
    record.tries = 1;
    for (double spent = ran.end.seconds; spent < longestRetrying && wantsAnotherTry(record);) {
        m_job.report(StageProgressed{
            {record.index, m_plan.steps.size(),
             tr("%1, try %2").arg(record.name, QString::number(record.tries + 1))}});
        log.write(tr("What failed in CI passed, so the step runs again.\n"));
        StepOutcome unused;
        spent += tryScript(record, step.timeout, tests, unused, log).end.seconds;
        if (!tests.triedFairly()) {
            break;
        }
        ++record.tries;
    }
    tests.finish();
}

Transcript::Ran StepRunner::tryScript(const StepRecord& record, double timeout, StepTests& tests,
                                      StepOutcome& outcome, const Transcript& log) {
    OutputReader reader(tests.nextTry());
    const qint64 begin = QFileInfo(log.path()).size();
    bool foundNoTests = false;
    LineReader lines(log.path(), [&](const LogLine& line) {
        foundNoTests = foundNoTests || line.text == "No tests were found!!!";
        readLoggingCommand(line.text, outcome);
        reader.read(line);
    });
    // A server that it leaves running serves later steps, so its processes last as long as the job.
    Process& process = m_processes.emplace_back(record.command, ProcessOutput{log.path()});
    const ProcessEnd end = process.wait(log.stop(), timeout, [&lines] { lines.readNewLines(); });
    if (!end.succeeded()) {
        m_processes.pop_back();
    }
    lines.finish();
    reader.finish();
    const LogSpan output{log.name(), begin, QFileInfo(log.path()).size()};
    log.write(end.succeeded() ? QString() : "\n" + describe(end));
    for (const auto& [name, value] : reader.facts().toStdMap()) {
        m_job.report(Fact{name, value});
    }
    if (end.succeeded() && record.tries == 0 && (reader.cutShort() || foundNoTests)) {
        m_job.report(Note{StageName::Steps, doubtAbout(record.name, reader.cutShort())});
    }
    return {end, output};
}

bool StepRunner::wantsAnotherTry(const StepRecord& record) const {
    if (record.tries >= m_job.request().ci->tries) {
        return false;
    }
    return std::ranges::any_of(testAnswers(m_question, m_job.run()),
                               [&record](const FailureAnswer& one) {
                                   return one.recurrence == Recurrence::NotReproduced &&
                                          one.local && stepOf(*one.local) == record.name;
                               });
}

} // namespace shakedown
