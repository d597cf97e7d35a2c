#include "reports/sections.h"

#include "model/text.h"
#include "reports/phrases.h"

#include <QSet>

#include <algorithm>

namespace shakedown::report {
namespace {

QSet<TestId> setOf(const QList<TestId>& tests) {
    return {tests.begin(), tests.end()};
}

QString entryOf(const TestId& test) {
    return test.entry == test.name ? QString() : test.entry;
}

Section errorSection(const Run& run) {
    Section section{tr("What stopped the run"), Standing::Bad};
    if (!run.error) {
        return section;
    }
    if (run.error->code == "merge-conflict") {
        section.parts = {namesUnder(tr("Conflicting files"), run.error->evidence)};
        return section;
    }
    std::vector<Finding> findings;
    if (!run.error->evidence.isEmpty()) {
        findings.push_back({.name = run.error->code, .message = run.error->evidence.join('\n')});
    }
    for (const BuildMessage& message : run.messages) {
        if (message.severity == Severity::Error) {
            findings.push_back({.name = placeText(message.file, message.line),
                                .remark = message.text,
                                .output = message.output});
        }
    }
    section.parts = {{.findings = findings}};
    return section;
}

Section smokeSection(const Run& run) {
    Part failed;
    for (const SmokeCheck& check : run.smoke) {
        if (check.status == Status::Failed) {
            failed.findings.push_back(
                {.name = check.name, .remark = check.detail, .output = check.output});
        }
    }
    return {tr("Smoke checks"), Standing::Bad, {}, {failed}};
}

Finding findingOf(const TestResult& test, const QString& history) {
    const Failure& failure = test.failure;
    QString attempts;
    if (test.attempts.size() > 1) {
        attempts = tr("failed in %1 of %2 attempts")
                       .arg(std::ranges::count(test.attempts, Status::Failed, &Attempt::status))
                       .arg(test.attempts.size());
    }
    const QString entry = entryOf(test.id);
    return {.name = test.id.name,
            .remark = dotted({titleOf(test.reason), history, attempts}),
            .facts = dotted({placeText(failure.file, failure.line),
                             entry.isEmpty() ? entry : tr("in %1").arg(entry), test.caveat}),
            .message = failure.message,
            .output = test.output};
}

/// Those that are new on this branch come first.
Part failuresOf(const Run& run) {
    const TestChanges changes = run.changes.value_or(TestChanges());
    const QSet<TestId> fresh = setOf(changes.newlyFailing);
    const QSet<TestId> old = setOf(changes.stillFailing);
    const QString onBaseToo = tr("fails on %1 too").arg(sideNames(run).first);
    Part part;
    for (const bool isOld : {false, true}) {
        for (const TestResult& test : run.tests) {
            if (test.status == Status::Failed && old.contains(test.id) == isOld) {
                const QString otherwise = fresh.contains(test.id) ? tr("new") : QString();
                part.findings.push_back(findingOf(test, isOld ? onBaseToo : otherwise));
            }
        }
    }
    return part;
}

Section testsSection(const Run& run) {
    const Totals& totals = run.totals;
    Section section{tr("Tests"), totals.failed > 0 ? Standing::Bad : Standing::Plain};
    if (totals.total() == 0) {
        return section;
    }
    section.paragraphs << dotted({counted(totals.failed, "1 failed", "%1 failed"),
                                  counted(totals.passed, "1 passed", "%1 passed"),
                                  counted(totals.skipped, "1 skipped", "%1 skipped")});
    const QSet<TestId> fixed = setOf(run.changes.value_or(TestChanges()).fixed);
    const QSet<TestId> anyway = setOf(run.control.value_or(ControlResult()).passAnyway);
    Part remarked{.columns = {{tr("Test"), CellKind::Name},
                              {tr("In"), CellKind::Name},
                              {tr("Time"), CellKind::Number},
                              {tr("Remark")}}};
    Part skipped = remarked;
    Part passed = remarked;
    for (const TestResult& test : run.tests) {
        const auto row = [&test](const QString& remark) {
            return Row{{test.id.name}, {entryOf(test.id)}, {durationText(test.seconds)}, {remark}};
        };
        if (test.status == Status::Skipped) {
            skipped.rows.push_back(row(dotted({titleOf(test.reason), test.failure.message})));
        } else if (test.status == Status::Passed) {
            const QString remark = dotted(
                {fixed.contains(test.id) ? tr("Fixed") : QString(), test.caveat,
                 anyway.contains(test.id) ? tr("Passes with the devices hidden") : QString()});
            (remark.isEmpty() ? passed : remarked).rows.push_back(row(remark));
        }
    }
    remarked.fold = tr("Passed, but fixed or with a caveat (%1)").arg(remarked.rows.size());
    skipped.fold = tr("Skipped (%1)").arg(skipped.rows.size());
    passed.fold = tr("Passed (%1)").arg(passed.rows.size());
    section.parts = {failuresOf(run), remarked, skipped, passed};
    return section;
}

Section environmentSection(const Run& run) {
    Part facts{.fold = tr("Environment"), .columns = {{tr("Name")}, {tr("Value"), CellKind::Name}}};
    const auto add = [&facts](const QString& name, const QString& value) {
        if (!value.isEmpty()) {
            facts.rows.push_back({{name}, {value}});
        }
    };
    add(tr("Run"), run.id);
    add(tr("Commit"), commitText(run.head.value_or(Revision())));
    add(tr("Base commit"), commitText(run.base.value_or(Revision())));
    add(tr("Driver"), run.target.value_or(Target()).driver);
    for (const Fact& fact : run.facts) {
        add(fact.name, fact.value);
    }
    Part stages{.fold = tr("Stages"),
                .columns = {{tr("Stage")}, {tr("Result")}, {tr("Time"), CellKind::Number}}};
    for (const Stage& stage : run.stages) {
        const Status status = stage.status.value_or(Status::Skipped);
        stages.rows.push_back(
            {{titleOf(stage.name)},
             {stage.status ? tr(nameOf(status)) : tr("unfinished"), standingOf(status)},
             {durationText(stage.seconds)}});
    }
    return {tr("About this run"), Standing::Plain, {}, {facts, stages}};
}

} // namespace

std::vector<std::size_t> Part::filledColumns() const {
    std::vector<std::size_t> filled;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (std::ranges::any_of(rows, [at](const Row& row) {
                return !row[at].text.isEmpty() ||
                       !std::holds_alternative<std::monostate>(row[at].figure);
            })) {
            filled.push_back(at);
        }
    }
    return filled;
}

Part namesUnder(const QString& title, const QStringList& names) {
    Part part{.columns = {{title, CellKind::Name}}};
    for (const QString& name : names) {
        part.rows.emplace_back(1, Cell{name});
    }
    return part;
}

Standing standingOf(Verdict verdict) {
    if (verdict == Verdict::Failed || verdict == Verdict::Error) {
        return Standing::Bad;
    }
    return verdict == Verdict::Passed ? Standing::Good : Standing::Warn;
}

Standing standingOf(Status status) {
    if (status == Status::Skipped) {
        return Standing::Plain;
    }
    return status == Status::Passed ? Standing::Good : Standing::Bad;
}

Part notesOf(const Run& run, bool onMeasuring) {
    Part part;
    for (const Note& note : run.notes) {
        const Diagnosis& said = note.diagnosis;
        if ((note.stage == StageName::Benchmarks) == onMeasuring) {
            part.findings.push_back(
                {.standing = said.remedy.isEmpty() ? Standing::Plain : Standing::Warn,
                 .remark = said.summary,
                 .facts = said.remedy,
                 .message = said.evidence.join('\n')});
        }
    }
    std::ranges::stable_sort(part.findings, {}, &Finding::standing);
    return part;
}

Section notesSection(const Run& run) {
    const Part notes = notesOf(run, false);
    return {tr("Warnings and notes"), notes.worstFinding(), {}, {notes}};
}

std::vector<Section> arranged(std::vector<Section> sections) {
    for (Section& section : sections) {
        std::erase_if(section.parts, [](const Part& part) { return part.isEmpty(); });
        section.paragraphs.removeAll(QString());
    }
    std::erase_if(sections, [](const Section& section) {
        return section.parts.empty() && section.paragraphs.isEmpty();
    });
    std::ranges::stable_sort(sections, {}, &Section::standing);
    return sections;
}

std::vector<Section> sectionsOf(const Run& run) {
    return arranged({reproductionSection(run), errorSection(run), bisectSection(run),
                     smokeSection(run), causesSection(run), notesSection(run), testsSection(run),
                     performanceSection(run), accuracySection(run), coverageSection(run),
                     environmentSection(run)});
}

QString captionOf(const Run& run) {
    return dotted(
        {subjectOf(run), run.started.toUTC().toString("yyyy-MM-dd HH:mm 'UTC'"), tr("Shakedown")});
}

} // namespace shakedown::report
