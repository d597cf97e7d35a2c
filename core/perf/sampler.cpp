#include "perf/sampler.h"

#include "model/text.h"
#include "perf/rules.h"

#include <QHash>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

/// By name, so that a benchmark may move to another program, unless two programs share the name.
std::vector<Source> pairUp(const std::vector<Measurable>& base,
                           const std::vector<Measurable>& head) {
    QHash<QString, std::size_t> positions;
    std::vector<Source> sources;
    for (const auto* side : {&head, &base}) {
        for (const Measurable& one : *side) {
            const bool shared = std::ranges::count(head, one.name, &Measurable::name) > 1 ||
                                std::ranges::count(base, one.name, &Measurable::name) > 1;
            const QString wanted = shared ? one.program + ": " + one.name : one.name;
            const auto place = side == &head ? &Source::head : &Source::base;
            QString name = wanted;
            for (int copy = 2;
                 positions.contains(name) && sources[positions.value(name)].*place != nullptr;
                 ++copy) {
                name = wanted + " #" + QString::number(copy);
            }
            if (!positions.contains(name)) {
                positions.insert(name, sources.size());
                sources.push_back({name});
            }
            sources[positions.value(name)].*place = &one;
        }
    }
    return sources;
}

bool failedWholly(const Sample& sample) {
    return !sample.value && sample.readings.empty();
}

void fail(Trial& trial, Side side, const QString& problem, bool excused, const LogSpan& output) {
    Benchmark& result = trial.result;
    const bool head = side == Side::Head;
    if (trial.broken && (result.verdict == BenchmarkVerdict::Error || !head)) {
        return; // The failure of the revision under test is the one to show.
    }
    trial.broken = true;
    (head ? trial.onHead : trial.onBase) = true;
    result.change.reset();
    result.output = output;
    result.detail = head ? problem : tr("On the base: %1").arg(problem);
    result.verdict = head && !excused ? BenchmarkVerdict::Error : BenchmarkVerdict::Inconclusive;
}

} // namespace

Sampler::Sampler(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                 quint32 seed, const ComparisonSettings& settings)
    : m_settings(settings), m_random(seed), m_sources(pairUp(base, head)) {
    for (const Source& source : m_sources) {
        m_names << source.name;
    }
}

Sampler::Taken Sampler::take(const Measurable& measurable, Side side) const {
    Taken taken{side, &measurable, measurable.sample()};
    std::erase_if(taken.sample.readings, [this](const Reading& reading) {
        return reading.none && reading.advisory && staysAdvisory(reading.name, m_settings.rules);
    });
    const Sample& sample = taken.sample;
    if (sample.value || (!sample.problem.isEmpty() && !sample.readings.empty())) {
        taken.readings.push_back({measurable.name, measurable.unit, measurable.better, sample.value,
                                  sample.problem, sample.skipped});
    }
    std::ranges::copy(sample.readings, std::back_inserter(taken.readings));
    return taken;
}

void Sampler::addTrials(Source& source, const Taken& taken, std::size_t goal) {
    QHash<QString, std::size_t> positions;
    for (const Trial& trial : source.trials) {
        positions.insert(trial.reading, positions.size());
    }
    for (const Reading& reading : taken.readings) {
        if (!positions.contains(reading.name)) {
            QString name = reading.name == taken.measurable->name ? source.name : reading.name;
            if (name != source.name && m_names.contains(name)) {
                name = source.name + ": " + name;
            }
            m_names << name;
            positions.insert(reading.name, source.trials.size());
            source.trials.push_back(
                {.reading = reading.name,
                 .result = {name, reading.unit, reading.better, taken.measurable->threshold},
                 .goal = goal});
            source.trials.back().result.advisory = reading.advisory;
            applyRules(source.trials.back().result, m_settings.rules);
        }
        Trial& trial = source.trials[positions.value(reading.name)];
        bool& known = taken.side == Side::Head ? trial.onHead : trial.onBase;
        if (!std::exchange(known, true) && source.rounds > 0) {
            fail(trial, taken.side, tr("Only some of its runs give this number"),
                 trial.result.advisory, taken.sample.output);
        }
    }
}

void Sampler::file(Source& source, const Taken& taken, bool keepValues) {
    const Sample& sample = taken.sample;
    const bool head = taken.side == Side::Head;
    QHash<QString, const Reading*> readings;
    for (const Reading& reading : taken.readings) {
        readings.insert(reading.name, &reading);
    }
    for (Trial& trial : source.trials) {
        const Reading* reading = readings.value(trial.reading);
        const bool advisory = trial.result.advisory;
        std::vector<double>& samples = head ? trial.result.headSamples : trial.result.baseSamples;
        if (failedWholly(sample)) {
            fail(trial, taken.side,
                 sample.problem.isEmpty() ? tr("It gave no number") : sample.problem,
                 sample.skipped, sample.output);
        } else if (reading == nullptr && (head ? trial.onHead : trial.onBase)) {
            fail(trial, taken.side, tr("Only some of its runs give this number"), advisory,
                 sample.output);
        } else if (reading != nullptr && !reading->value) {
            const bool collapsed = reading->none && trial.result.better == Better::Higher &&
                                   !trial.result.baseSamples.empty();
            fail(trial, taken.side, reading->problem, (reading->skipped && !collapsed) || advisory,
                 sample.output);
        } else if (reading != nullptr && reading->unit != trial.result.unit) {
            fail(trial, taken.side,
                 tr("It is in “%1” here and in “%2” elsewhere")
                     .arg(reading->unit, trial.result.unit),
                 true, sample.output);
        } else if (reading != nullptr && keepValues && samples.size() < trial.goal) {
            samples.push_back(*reading->value);
        }
    }
    if (failedWholly(sample)) {
        source.base = nullptr;
        source.head = head ? nullptr : source.head; // It may still crash, which has to be known.
    }
}

void Sampler::takePair(Source& source, std::size_t firstGoal) {
    const double start = m_settings.clock();
    std::array sides{Side::Base, Side::Head};
    if (m_random.bounded(2) == 1) {
        std::swap(sides[0], sides[1]);
    }
    std::vector<Taken> pair;
    for (const Side side : sides) {
        if (const Measurable* one = side == Side::Head ? source.head : source.base) {
            pair.push_back(take(*one, side));
        }
    }
    source.seconds += m_settings.clock() - start;
    // The revision under test decides the unit, the direction and the threshold.
    std::ranges::stable_partition(pair, [](const Taken& one) { return one.side == Side::Head; });
    for (const Taken& taken : pair) {
        addTrials(source, taken, firstGoal);
    }
    if (source.trials.empty() && !pair.empty()) {
        const Measurable& one = *pair.front().measurable;
        source.trials.push_back(
            {.reading = one.name, .result = {source.name, one.unit, one.better, one.threshold}});
    }
    for (const Taken& taken : pair) {
        file(source, taken, true);
    }
    ++source.rounds;
}

std::vector<double> Sampler::takeControl(Source& source) {
    const std::array pair{take(*source.head, Side::Head), take(*source.head, Side::Head)};
    QHash<QString, double> first;
    for (const Reading& reading : pair[0].readings) {
        first.insert(reading.name, reading.value.value_or(0));
    }
    std::vector<double> differences;
    for (const Reading& reading : pair[1].readings) {
        if (reading.value && !reading.advisory && first.value(reading.name) > 0) {
            differences.push_back(
                std::expm1(std::abs(std::log(*reading.value / first.value(reading.name)))));
        }
    }
    for (const Taken& taken : pair) {
        file(source, taken, false); // A crash counts wherever it happens.
    }
    return differences;
}

Source* Sampler::pickForControl() {
    std::vector<Source*> alive;
    for (Source& source : m_sources) {
        if (source.head != nullptr) {
            alive.push_back(&source);
        }
    }
    return alive.empty() ? nullptr : alive[m_random.bounded(static_cast<quint32>(alive.size()))];
}

} // namespace shakedown
