// Takes samples of a benchmark program, with no repository and no build.
#pragma once

#include "perf/benchmark_programs.h"

#include <QMap>
#include <QTemporaryDir>

namespace shakedown {

class Sampling {
public:
    /// Its program starts in `path()`.
    [[nodiscard]] std::vector<Measurable> measurables(BenchmarkProgram program) const {
        program.command.directory = path();
        return measurablesOf(program, Transcript(path(), "benchmarks.log", {}), 300);
    }

    /// One sample of each, by name. A sample's own value or problem is among them.
    static QMap<QString, Reading> readings(const std::vector<Measurable>& all) {
        QMap<QString, Reading> found;
        for (const Measurable& one : all) {
            const Sample sample = one.sample();
            if (sample.value || !sample.problem.isEmpty()) {
                found[one.name] = {one.name,     one.unit,       one.better,
                                   sample.value, sample.problem, sample.skipped};
            }
            for (const Reading& reading : sample.readings) {
                found[reading.name] = reading;
            }
        }
        return found;
    }

    [[nodiscard]] QMap<QString, Reading> once(const BenchmarkProgram& program) const {
        return readings(measurables(program));
    }

    [[nodiscard]] QString path() const { return m_folder.path(); }

private:
    QTemporaryDir m_folder;
};

/// "a, b (failed), c (skipped)".
inline QString statesOf(const QMap<QString, Reading>& readings) {
    QStringList all;
    for (const Reading& one : readings) {
        all << one.name + (one.value ? "" : (one.skipped ? " (skipped)" : " (failed)"));
    }
    return all.join(", ");
}

} // namespace shakedown
