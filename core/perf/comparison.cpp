#include "perf/comparison.h"

#include "model/text.h"
#include "perf/decision.h"
#include "perf/plan.h"

#include <QHash>

#include <algorithm>
#include <chrono>
#include <deque>

namespace shakedown {
namespace {

constexpr double alpha = 0.02;
/// Enough for a test against another run's samples.
constexpr std::size_t samplesAlone = 10;
constexpr double budgetPerScreening = 1.2;
constexpr double leastBudget = 5;
constexpr double budgetForMore = 20;

class Comparison {
public:
    Comparison(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
               const EventSink& report, quint32 seed, const ComparisonSettings& settings)
        : m_sampler(base, head, seed, settings), m_report(report), m_settings(settings) {}

    /// `headOnly` is the verdict of what the base lacks.
    void screen(std::size_t pairs, BenchmarkVerdict headOnly) {
        m_headOnly = headOnly;
        std::vector<Source>& sources = m_sampler.sources();
        const QString phase =
            headOnly == BenchmarkVerdict::Added ? tr("Screening") : tr("Measuring");
        qint64 done = 0;
        for (std::size_t round = 0; round < pairs; ++round) {
            for (Source& source : sources) {
                m_report(StageProgressed{
                    {done++, qint64(pairs * sources.size()), phase + " " + source.name}});
                m_sampler.takePair(source, pairs);
            }
            for (int i = 0; round < screeningPairs && i < (sources.size() > 5 ? 2 : 1); ++i) {
                control();
            }
        }
        if (!m_noise.empty()) {
            m_report(MachineNoise{median(m_noise), static_cast<int>(m_noise.size())});
        }
        std::vector<Source*> all;
        std::ranges::transform(sources, std::back_inserter(all), [](Source& one) { return &one; });
        conclude(all);
    }

    /// Takes over the samples of `wanted`, and the place of the others in the correction.
    void resume(const std::vector<Benchmark>& earlier, QSet<QString> wanted) {
        QHash<QString, const Benchmark*> others;
        for (const Benchmark& one : earlier) {
            others.insert(one.name, &one);
        }
        std::vector<Source*> batch;
        for (Source& source : m_sampler.sources()) {
            if (!mayGive(source, wanted)) {
                continue;
            }
            m_report(StageProgressed{{.activity = tr("Starting %1").arg(source.name)}});
            m_sampler.takePair(source); // To learn which numbers it gives.
            for (Trial& trial : source.trials) {
                trial.open = wanted.remove(trial.result.name);
                if (trial.open) {
                    adopt(trial, *others.take(trial.result.name));
                }
            }
            batch.push_back(&source);
        }
        for (const Benchmark* one : others) {
            if (one->change && (one->headSamples.size() > screeningPairs ||
                                one->verdict != BenchmarkVerdict::Unchanged)) {
                m_settled.push_back({.result = *one, .open = false, .p = sequentialP(*one)});
                m_family.push_back(&m_settled.back());
            }
        }
        measure(batch, tr("Measuring more of"));
    }

    void confirm(double budget) {
        const double end = m_settings.clock() + budget;
        for (std::vector<Source*> batch = nextBatch(m_sampler.sources(), budget); !batch.empty();
             batch = nextBatch(m_sampler.sources(), end - m_settings.clock())) {
            std::ranges::for_each(batch, aimAtNextStep);
            measure(batch, tr("Confirming"));
        }
    }

private:
    void control() {
        if (Source* source = m_sampler.pickForControl()) {
            if (const std::vector<double> found = m_sampler.takeControl(*source); !found.empty()) {
                m_noise.push_back(found.size() > 2 ? median(found) : found.front());
            }
        }
    }

    /// A source need not run if each name that is wanted is another's own.
    bool mayGive(const Source& source, const QSet<QString>& wanted) {
        return std::ranges::any_of(wanted, [&](const QString& name) {
            return name == source.name ||
                   std::ranges::count(m_sampler.sources(), name, &Source::name) == 0;
        });
    }

    void adopt(Trial& trial, const Benchmark& earlier) {
        trial.result.baseSamples = earlier.baseSamples;
        trial.result.headSamples = earlier.headSamples;
        if (earlier.isProvenSlower()) {
            m_proven.insert(trial.result.name, earlier);
        }
        aimAtNextLook(trial);
        m_family.push_back(&trial);
    }

    /// Goes round all sources for each pair, so that a passing disturbance is spread over many.
    void measure(const std::vector<Source*>& batch, const QString& phase) {
        qint64 total = 0;
        for (const Source* source : batch) {
            total += qint64(pairsMissing(*source));
        }
        for (qint64 done = 0, before = -1; done > before;) {
            before = done;
            for (Source* source : batch) {
                if (pairsMissing(*source) > 0) {
                    m_report(StageProgressed{{done++, total, phase + " " + source->name}});
                    m_sampler.takePair(*source);
                }
                reportFailures(*source);
            }
        }
        conclude(batch);
    }

    /// At once, so that cancelling cannot lose a crash.
    void reportFailures(Source& source) {
        for (Trial& trial : source.trials) {
            if (trial.broken && (trial.open || trial.result.verdict == BenchmarkVerdict::Error) &&
                m_failed.value(trial.result.name, BenchmarkVerdict::Measured) !=
                    trial.result.verdict) {
                describeAlone(trial);
                m_failed.insert(trial.result.name, trial.result.verdict);
                report(trial);
            }
        }
    }

    /// A sample that the base fails to give takes nothing from a slowdown that is already proven.
    void report(const Trial& trial) {
        const Benchmark& now = trial.result;
        if (trial.broken && now.verdict != BenchmarkVerdict::Error && m_proven.contains(now.name)) {
            Benchmark kept = m_proven.value(now.name);
            kept.detail = now.detail;
            kept.output = now.output;
            m_report(kept);
            return;
        }
        m_proven.remove(now.name);
        if (now.isProvenSlower()) {
            m_proven.insert(now.name, now);
        }
        m_report(now);
    }

    void describeAlone(Trial& trial) const {
        Benchmark& result = trial.result;
        result.base = medianIfAny(result.baseSamples);
        result.head = medianIfAny(result.headSamples);
        if (!trial.onHead) {
            result.verdict = BenchmarkVerdict::Removed;
        } else if (!trial.broken) {
            result.verdict = m_headOnly;
        }
    }

    void conclude(const std::vector<Source*>& batch) {
        std::vector<Trial*> changed;
        for (Source* source : batch) {
            for (Trial& trial : source->trials) {
                if (trial.open && (std::exchange(trial.goal, 0) > 0 || trial.broken)) {
                    changed.push_back(&trial);
                    trial.compares() ? weigh(trial) : describeAlone(trial);
                }
            }
        }
        for (const bool advisory : {false, true}) {
            test(advisory, changed);
        }
        for (const Trial* trial : changed) {
            report(*trial);
        }
    }

    void weigh(Trial& trial) {
        estimate(trial.result);
        trial.p = sequentialP(trial.result);
        trial.promise = plainP(trial.result);
        trial.result.verdict = verdictOf(trial.result, false);
        if (trial.pairs() == screeningPairs &&
            trial.result.verdict == BenchmarkVerdict::Inconclusive) {
            m_family.push_back(&trial);
        }
    }

    /// Numbers that decide nothing are corrected among themselves, and cost the others no power.
    void test(bool advisory, std::vector<Trial*>& changed) {
        std::vector<Trial*> family;
        std::vector<double> pValues;
        for (Trial* trial : m_family) {
            if (trial->result.advisory == advisory) {
                family.push_back(trial);
                pValues.push_back(trial->p);
            }
        }
        const std::vector<bool> significant = holmSignificant(pValues, alpha);
        for (std::size_t i = 0; i < family.size(); ++i) {
            Trial& trial = *family[i];
            if (significant[i] && trial.open && trial.compares() && isSuspect(trial.result) &&
                trial.result.verdict == BenchmarkVerdict::Inconclusive) {
                trial.result.verdict = verdictOf(trial.result, true);
                changed.push_back(&trial);
            }
        }
    }

    Sampler m_sampler;
    const EventSink& m_report;
    const ComparisonSettings& m_settings;
    BenchmarkVerdict m_headOnly = BenchmarkVerdict::Added;
    std::vector<double> m_noise;
    std::vector<Trial*> m_family; ///< All that the screening left undecided.
    std::deque<Trial> m_settled;  ///< Those of an earlier comparison that get no more pairs.
    QHash<QString, BenchmarkVerdict> m_failed; ///< As last reported.
    QHash<QString, Benchmark> m_proven;
};

} // namespace

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void compareBenchmarks(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                       const EventSink& report, quint32 seed, const ComparisonSettings& settings) {
    Comparison comparison(base, head, report, seed, settings);
    const double start = settings.clock();
    comparison.screen(screeningPairs, BenchmarkVerdict::Added);
    const double fitted = std::max(leastBudget, budgetPerScreening * (settings.clock() - start));
    comparison.confirm(settings.budget > 0 ? settings.budget : fitted);
}

void measureBenchmarks(const std::vector<Measurable>& head, const EventSink& report, quint32 seed,
                       const ComparisonSettings& settings) {
    Comparison({}, head, report, seed, settings).screen(samplesAlone, BenchmarkVerdict::Measured);
}

bool takesMorePairs(const Benchmark& benchmark) {
    return benchmark.change && benchmark.evidence == Evidence::Paired &&
           benchmark.headSamples.size() < mostPairs;
}

void measureFurther(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                    const std::vector<Benchmark>& earlier, const QStringList& wanted,
                    const EventSink& report, quint32 seed, const ComparisonSettings& settings) {
    QSet<QString> names;
    for (const Benchmark& one : earlier) {
        if (takesMorePairs(one) && wanted.contains(one.name)) {
            names << one.name;
        }
    }
    Comparison comparison(base, head, report, seed, settings);
    const double end = settings.clock() + (settings.budget > 0 ? settings.budget : budgetForMore);
    comparison.resume(earlier, names);
    comparison.confirm(end - settings.clock());
}

} // namespace shakedown
