#include "jobs/ci/contrasts.h"

#include "environment/doctor.h"
#include "hardware/devices.h"
#include "jobs/ci/job_matching.h"
#include "jobs/ci/likeness.h"
#include "jobs/ci/seen_tests.h"
#include "jobs/fact_names.h"
#include "model/text.h"

namespace shakedown {
namespace {

QString seedOf(const Run& evidence, Framework framework) {
    QStringList failed = evidence.failedEntries();
    for (QString& entry : failed) {
        entry = entryWithin({entry});
    }
    for (const TestResult& test : evidence.tests) {
        if (test.status == Status::Failed) {
            failed << test.id.name;
        }
    }
    QString seed;
    for (const ShuffleSeed& one : evidence.imported->seeds) {
        if (one.framework == framework && failed.contains(one.entry)) {
            return one.seed;
        }
        seed = one.framework == framework ? one.seed : seed;
    }
    return seed;
}

QString compilerOf(const Run& run) {
    // A run by the recipe names each language's compiler.
    for (const char* name : {machine_fact::compiler, "CXX compiler", "C compiler"}) {
        if (const QString found = run.fact(name); !found.isEmpty()) {
            return found.section(", ", 0, 0);
        }
    }
    return {};
}

Contrast contrast(const QString& name, const QString& ci, const QString& here) {
    const bool alike = (here + ' ').startsWith(ci + ' ') || (ci + ' ').startsWith(here + ' ');
    return {name, ci, here, !ci.isEmpty() && !here.isEmpty() && !alike};
}

Variables devicesHere(const std::stop_token& stop) {
    Variables facts{{machine_fact::gpu, tr("None")}};
    for (const ApiDevices& api : listDevices(stop)) {
        for (const Target& target : api.targets) {
            if (target.api == Api::Cpu) {
                facts[machine_fact::processor] = target.device;
            } else if (!target.software && !facts.contains(machine_fact::driver)) {
                facts[machine_fact::gpu] = target.device;
                facts[machine_fact::driver] = target.driver;
            }
        }
    }
    return facts;
}

QList<Contrast> machineContrasts(const CiReport& report, const Run& run,
                                 const std::stop_token& stop) {
    using namespace machine_fact;
    Variables here = devicesHere(stop);
    here[compiler] = compilerOf(run);
    if (run.fact(cmake).isEmpty() && run.fact(containerFact).isEmpty()) {
        here[cmake] = Doctor({}, stop)
                          .search()
                          .onPath(factsOfTool("cmake"), {})
                          .value_or(FoundTool())
                          .version;
    }
    QStringList names = QStringList{machine_fact::system, compiler, cmake, processor, gpu, driver} +
                        report.facts.keys();
    names.removeDuplicates();
    QList<Contrast> all;
    for (const QString& name : names) {
        all << contrast(name, report.facts.value(name), here.value(name, run.fact(name)));
    }
    return all;
}

QList<Contrast> variableContrasts(const Question& question, const Run& run) {
    const auto step = std::ranges::find(run.steps, question.localSteps.value(0), &StepRecord::name);
    const Variables given =
        step != run.steps.end() ? step->command.environment : run.request.environment;
    QList<Contrast> all;
    if (step != run.steps.end() && !step->started) {
        return all;
    }
    const Variables& theirs = question.evidence.imported->environment;
    for (const auto& [name, value] : theirs.asKeyValueRange()) {
        const QString here = given.value(name, tr("Not set"));
        all << Contrast{"$" + name, value, here,
                        comparable(value, {}) != comparable(here, question.workspace)};
    }
    // A runner has none of these unless the definition sets them.
    for (const char* name :
         {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "CMAKE_GENERATOR", "CMAKE_BUILD_TYPE",
          "CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "TZ"}) {
        if (qEnvironmentVariableIsSet(name) && !given.contains(name) && !theirs.contains(name)) {
            all << Contrast{QString("$") + name,
                            {},
                            tr("%1, from your own environment").arg(qEnvironmentVariable(name)),
                            true};
        }
    }
    return all;
}

QList<Contrast> seedContrasts(const Run& evidence, const Run& run) {
    QList<Contrast> all;
    QSet<Framework> listed;
    for (const ShuffleSeed& one : evidence.imported->seeds) {
        if (listed.contains(one.framework)) {
            continue;
        }
        listed << one.framework;
        const bool applied = one.framework == Framework::GoogleTest ||
                             (one.framework == Framework::BoostTest && run.isOfCiJob());
        const QString seed = seedOf(evidence, one.framework);
        all << Contrast{
            tr("Seed of %1")
                .arg(one.framework == Framework::ExitCode ? "ctest" : nameOf(one.framework)),
            seed, applied ? seed : tr("Not applied; add it to the command"), !applied};
    }
    return all;
}

/// Those that CI ran, as far as its definition tells.
Contrast stepsContrast(const Run& run) {
    if (!run.isOfCiJob()) {
        return {tr("Steps"), tr("The job's"), tr("Shakedown's own build"), true};
    }
    QStringList names;
    for (const StepRecord& step : run.steps) {
        if (step.end == StepEnd::Skipped && step.outcome.end != StepEnd::Skipped) {
            names << step.name;
        }
    }
    return {tr("Skipped steps"), tr("None"), names.isEmpty() ? tr("None") : names.join(", "),
            !names.isEmpty()};
}

/// One side shows the cases of an entry that fails, and the other need not.
qsizetype declaredTestsIn(const Run& run) {
    QSet<QString> entries;
    qsizetype cases = 0;
    for (const TestResult& test : run.tests) {
        const QString entry = run.isByRecipe() ? test.id.entry : entryWithin(test.id);
        if (entry.isEmpty() || isDeclared(entry)) {
            entries << stepOf(test.id) + '\n' + (entry.isEmpty() ? test.id.name : entry);
        } else {
            cases += std::max(test.standsFor, 1);
        }
    }
    return entries.size() + cases;
}

} // namespace

int googleTestSeedOf(const Run& evidence) {
    return seedOf(evidence, Framework::GoogleTest).toInt();
}

Variables seedVariables(const Run& evidence) {
    Variables variables{{"GTEST_RANDOM_SEED", seedOf(evidence, Framework::GoogleTest)},
                        {"BOOST_TEST_RANDOM", seedOf(evidence, Framework::BoostTest)}};
    variables.removeIf([](const auto& one) { return one.value().isEmpty(); });
    return variables;
}

QList<Contrast> contrastsOf(const Question& question, const Run& run, const std::stop_token& stop) {
    const CiReport& report = *question.evidence.imported;
    const Revision head = run.head.value_or(Revision());
    const auto merge = [](const QString& own, const QString& into) {
        return into.isEmpty() ? own.left(7)
                              : tr("%1 merged into %2").arg(own.left(7), into.left(7));
    };
    const QString theirs = report.mergeInto.isEmpty() ? report.commit.left(7)
                                                      : merge(report.mergeHead, report.mergeInto);
    const QString ours =
        head.merge ? merge(head.merge->head, head.merge->intoCommit) : head.shortCommit();
    const QString content = head.snapshot.isEmpty() ? ours : ours + tr(" with uncommitted changes");
    QList<Contrast> all{
        {tr("Commit"), theirs, content, !theirs.isEmpty() && theirs != content, true}};
    if (run.isOfCiJob()) {
        const QString job = run.fact(jobNameFact);
        all << Contrast{tr("Job"), report.job, job,
                        report.provider == CiProvider::GitHub && !report.job.isEmpty() &&
                            !isShownAs(job, report.job),
                        true};
    }
    all += machineContrasts(report, run, stop) + variableContrasts(question, run) +
           seedContrasts(question.evidence, run);
    all << stepsContrast(run)
        << contrast(tr("Tests"), QString::number(declaredTestsIn(question.evidence)),
                    QString::number(declaredTestsIn(run)));
    std::ranges::stable_partition(all, &Contrast::differs);
    return all;
}

} // namespace shakedown
