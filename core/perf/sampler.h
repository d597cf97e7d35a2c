// Takes the samples of both builds' benchmarks, and files each number or failure under its
// benchmark. Private to this folder.
#pragma once

#include "model/revision.h"
#include "perf/comparison.h"

#include <QRandomGenerator>
#include <QSet>

#include <deque>

namespace shakedown {

/// One number that is compared.
struct Trial {
    QString reading; ///< Its name in a sample.
    Benchmark result;
    bool onBase = false;
    bool onHead = false;
    bool broken = false;  ///< A side gave no value, and `result` says what follows from that.
    std::size_t goal = 0; ///< It takes samples until it has this many.
    bool open = true;     ///< Its verdict may still change.
    double p = 1;         ///< Over all looks.
    double promise = 1;   ///< The plain p-value.

    [[nodiscard]] bool compares() const { return onBase && onHead && !broken; }
    [[nodiscard]] std::size_t pairs() const { return result.headSamples.size(); }
};

/// One command on both sides, which may give several numbers.
struct Source {
    QString name;
    const Measurable* base = nullptr; ///< Null if that side lacks it, or it has failed there.
    const Measurable* head = nullptr;
    std::deque<Trial> trials; ///< Known once it has run. They stay where they are.
    double seconds = 0;
    int rounds = 0;
};

class Sampler {
public:
    /// The lists must outlive it.
    Sampler(const std::vector<Measurable>& base, const std::vector<Measurable>& head, quint32 seed,
            const ComparisonSettings& settings);

    [[nodiscard]] std::vector<Source>& sources() { return m_sources; }

    /// One sample of each side, back to back in random order. New trials get `firstGoal`.
    void takePair(Source& source, std::size_t firstGoal = 0);

    /// Two samples of the revision under test: how much each number differs, as a fraction.
    std::vector<double> takeControl(Source& source);

    /// Any of those that the revision under test can still run. Null if there is none.
    Source* pickForControl();

private:
    struct Taken {
        Side side = Side::Head;
        const Measurable* measurable = nullptr;
        Sample sample;
        std::vector<Reading> readings; ///< With the sample's own value among them.
    };

    [[nodiscard]] Taken take(const Measurable& measurable, Side side) const;
    void addTrials(Source& source, const Taken& taken, std::size_t goal);
    static void file(Source& source, const Taken& taken, bool keepValues);

    const ComparisonSettings& m_settings;
    QRandomGenerator m_random;
    std::vector<Source> m_sources;
    QSet<QString> m_names;
};

} // namespace shakedown
