#include "jobs/triage_builds.h"

#include "git/lookups.h"
#include "git/merging.h"
#include "jobs/explanations.h"
#include "model/text.h"

namespace shakedown {
namespace {

QString absentText() {
    return tr("it has no such test");
}

/// The test passes on that revision, or is not part of it.
bool isClearOfIt(const Experiment& there) {
    return there.alwaysPasses() || there.remark == absentText();
}

void concludeMergeOnly(Inquiry& inquiry, const TestId& test, const QString& branch,
                       const QString& into) {
    inquiry.conclude(
        test, Origin::MergeOnly,
        tr("It fails when %1 is merged into %2, and on neither of them alone.").arg(branch, into));
}

QString nameAndCommit(const Revision& revision) {
    return revision.name == revision.shortCommit() ? revision.name
                                                   : revision.name + " " + revision.shortCommit();
}

} // namespace

TriageBuilds::TriageBuilds(RunBuilds& builds, const Mirror& mirror, Revision head,
                           std::optional<Revision> against, Inquiry& inquiry, const Transcript& log)
    : m_builds(builds), m_mirror(mirror), m_head(std::move(head)), m_against(std::move(against)),
      m_inquiry(inquiry), m_log(log) {
    const Checkout& checkout = builds.checkout(Side::Head);
    m_anyLineEnds = conversionOf(checkout, checkout.files.keys());
    m_looseLineEnds = conversionOf(checkout, filesWithLooseLineEnds(checkout));
}

QString TriageBuilds::withBuild(const Revision& revision, const Work& work,
                                const Conversion& lineEnds) {
    const EventSink progress = [this, &revision](const Event& event) {
        if (const auto* now = std::get_if<StageProgressed>(&event)) {
            m_inquiry.show(tr("Building %1: %2").arg(revision.name, progressText(now->progress)));
        }
    };
    std::unique_ptr<RevisionBuild> build;
    std::optional<Trials> trials;
    try {
        m_inquiry.show(tr("Building %1").arg(revision.name));
        m_builds.checkOut(Side::Base, revision, m_mirror, m_log);
        if (!lineEnds.paths.isEmpty()) {
            convertLineEnds(m_builds.checkout(Side::Base), lineEnds);
        }
        build =
            m_builds.buildAside(Side::Base, m_builds.request(), Flavour::Plain, progress, m_log);
        trials.emplace(*build, m_log);
    } catch (const Error& error) {
        const Diagnosis why = explained(error, nullptr, progress, m_log).diagnosis();
        return tr("it could not be built: %1")
            .arg(clipped(why.evidence.value(0, why.summary), 200));
    }
    work(*trials);
    return {};
}

Experiment TriageBuilds::tryThere(Trials& trials, const TestId& test, const QString& title) {
    Experiment alone = m_inquiry.perform(test, trials, title, {.tests = {test}}, {5, 2});
    const TrialSetup company = trials.companyOf(test, m_inquiry.affordsSuite());
    if (!alone.alwaysFails() || company.tests == QList{test}) {
        return alone;
    }
    const Experiment together = m_inquiry.perform(
        test, trials, tr("%1, after other tests").arg(title), company, {3, 2, Status::Failed});
    return together.alwaysPasses() ? together : alone;
}

QHash<TestId, Experiment> TriageBuilds::tryOn(const Revision& revision, const QString& title,
                                              const QList<TestId>& tests,
                                              const Conversion& lineEnds) {
    QHash<TestId, Experiment> results;
    if (tests.isEmpty()) {
        return results;
    }
    const QString obstacle = withBuild(
        revision,
        [&](Trials& trials) {
            for (const TestId& test : tests) {
                if (trials.has(test)) {
                    results.insert(test, tryThere(trials, test, title));
                }
            }
        },
        lineEnds);
    for (const TestId& test : tests) {
        if (!results.contains(test)) {
            results[test] = {.title = title,
                             .remark = obstacle.isEmpty() ? absentText() : obstacle};
            m_inquiry.add(test, results[test]);
        }
    }
    return results;
}

void TriageBuilds::concludeFromBase(const TestId& test, const Revision& base,
                                    const Experiment& there) {
    const QString name = nameAndCommit(base);
    if (there.failed > 0) {
        m_inquiry.conclude(test, Origin::AlreadyFailing,
                           tr("It fails on %1 too: there it %2.").arg(name, countOf(there)));
    } else if (!isClearOfIt(there)) {
        m_inquiry.conclude(test, Origin::Unexplained,
                           tr("It fails every time, and %1 does not tell whether that is new: %2.")
                               .arg(name, there.remark));
    } else if (isAncestor(m_mirror, m_head.content(), base.commit)) {
        m_inquiry.conclude(
            test, Origin::Unexplained,
            tr("It fails every time here, and not on %1, which is a later commit.").arg(name));
    } else {
        m_inquiry.finding(test).goodCommit = base.commit;
        m_inquiry.conclude(test, Origin::New,
                           (there.tries > 0
                                ? tr("It fails every time here, and passes on %1.")
                                : tr("It fails every time here, and %1 does not have it."))
                               .arg(name));
    }
}

void TriageBuilds::separateFromMerge(const QList<TestId>& tests) {
    Revision own = m_mirror.resolve(contentBeforeMerge(m_mirror, m_head));
    own.name = m_head.name;
    const QHash<TestId, Experiment> alone =
        tryOn(own, tr("On %1, not merged").arg(own.name), tests);
    for (const TestId& test : tests) {
        if (isClearOfIt(alone[test])) {
            concludeMergeOnly(m_inquiry, test, own.name, m_head.merge->into);
        }
    }
}

void TriageBuilds::place(QList<TestId> tests) {
    const std::optional<Revision> base =
        !m_against || m_head.merge ? m_against : m_mirror.mergeBase(m_head, *m_against);
    if (base && base->commit != m_head.content()) {
        const QHash<TestId, Experiment> there =
            tryOn(*base, tr("On %1").arg(nameAndCommit(*base)), tests);
        for (const TestId& test : std::as_const(tests)) {
            concludeFromBase(test, *base, there[test]);
        }
    } else {
        for (const TestId& test : std::as_const(tests)) {
            m_inquiry.conclude(test, Origin::Unexplained,
                               tr("It fails every time, and there is no earlier base to try it on. "
                                  "Bisect from a commit where it passed."));
        }
    }
    if (m_head.merge) {
        QList<TestId> fresh = tests;
        fresh.removeIf(
            [this](const TestId& test) { return m_inquiry.finding(test).origin != Origin::New; });
        separateFromMerge(fresh);
    }
    if (m_anyLineEnds.to == LineEnds::Lf) {
        const QHash<TestId, Experiment> converted =
            tryOn(m_head, tr("With LF line ends in its data files"), tests, m_anyLineEnds);
        for (const TestId& test : std::as_const(tests)) {
            if (converted[test].alwaysPasses()) {
                m_inquiry.conclude(
                    test, Origin::Environment,
                    tr("It fails with the CRLF line endings that its data files have here, and "
                       "passes with LF. A .gitattributes file can fix them."));
            }
        }
    }
}

QList<TestId> TriageBuilds::confirmed(Trials& trials, const QList<Lead>& leads,
                                      const QString& title) {
    QList<TestId> tests;
    for (const Lead& lead : leads) {
        const Experiment again = m_inquiry.perform(lead.test, trials, title + tr(", alone"),
                                                   {.tests = {lead.test}}, {5, 2});
        if (again.alwaysFails()) {
            tests << lead.test;
        } else {
            m_inquiry.conclude(
                lead.test, again.failed > 0 ? Origin::Flaky : Origin::Unexplained,
                tr("%1, it failed among the others, and %2 alone.").arg(title, countOf(again)));
        }
    }
    return tests;
}

void TriageBuilds::huntInMerge(Hunt& hunt, const RunRequest& request, const TrialSetup& suite) {
    const QString title = tr("Merged into %1").arg(m_against->name);
    Revision merge;
    try {
        merge = merged(m_mirror, m_head, *m_against);
    } catch (const Error& error) {
        hunt.skip(title, error.diagnosis().summary);
        m_inquiry.note(error.diagnosis());
        return;
    }
    QList<TestId> failing;
    const QString obstacle = withBuild(merge, [&](Trials& trials) {
        TrialSetup setup = suite;
        setup.tests = request.entries.isEmpty() ? trials.entriesFor(request) : suite.tests;
        failing = confirmed(trials, hunt.attempt(trials, title, setup, {}), title);
    });
    if (!obstacle.isEmpty()) {
        hunt.skip(title, obstacle);
        const TestId build = wholeEntry(tr("The build"));
        m_inquiry.add(build, {.title = title, .failed = 1, .tries = 1, .output = {m_log.name()}});
        const bool baseBuilds = withBuild(*m_against, [](Trials& /*unused*/) {}).isEmpty();
        m_inquiry.conclude(build, baseBuilds ? Origin::MergeOnly : Origin::AlreadyFailing,
                           title + ", " + obstacle);
    }
    const QHash<TestId, Experiment> there =
        tryOn(*m_against, tr("On %1").arg(nameAndCommit(*m_against)), failing);
    for (const TestId& test : std::as_const(failing)) {
        if (isClearOfIt(there[test])) {
            concludeMergeOnly(m_inquiry, test, m_head.name, m_against->name);
        } else if (there[test].failed > 0) {
            m_inquiry.conclude(
                test, Origin::AlreadyFailing,
                tr("It does not fail on this branch. It fails on %1, and so in the merge.")
                    .arg(nameAndCommit(*m_against)));
        } else {
            concludeFromBase(test, *m_against, there[test]);
        }
    }
}

void TriageBuilds::hunt(Hunt& hunt, const RunRequest& request, const TrialSetup& suite) {
    if (!hunt.isOver() && m_against && !m_head.merge &&
        !isAncestor(m_mirror, m_against->commit, m_head.commit) &&
        !isAncestor(m_mirror, m_head.content(), m_against->commit)) {
        huntInMerge(hunt, request, suite);
    }
    if (hunt.isOver() || m_looseLineEnds.paths.isEmpty()) {
        return;
    }
    const QString name = m_looseLineEnds.to == LineEnds::Lf ? "LF" : "CRLF";
    const QString title = tr("With %1 line ends in its data files").arg(name);
    const QString obstacle = withBuild(
        m_head,
        [&](Trials& trials) {
            for (const TestId& test :
                 confirmed(trials, hunt.attempt(trials, title, suite, {}), title)) {
                m_inquiry.conclude(
                    test, Origin::Environment,
                    tr("It fails when its data files have %1 line endings, as a checkout on "
                       "another system may. A .gitattributes file can fix them.")
                        .arg(name));
            }
        },
        m_looseLineEnds);
    if (!obstacle.isEmpty()) {
        hunt.skip(title, obstacle);
    }
}

} // namespace shakedown
