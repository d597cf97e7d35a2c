// What all formats share to take a sample. Private to benchmark_programs.cpp and this folder.
#pragma once

#include "formats/benchmark_report.h"
#include "perf/benchmark_programs.h"
#include "process/programs.h"

#include <QDateTime>

namespace shakedown {

/// One process, and what it reported.
struct Outcome {
    Transcript::Ran ran;
    BenchmarkReport report;
};

struct BenchmarkSource {
    using Sampling = std::function<Sample(const BenchmarkSource&)>;

    BenchmarkProgram program;
    Transcript log;
    double timeout = 0;

    /// An Error that `sampling` throws becomes the sample's problem.
    [[nodiscard]] Measurable measurable(const QString& name, const QString& unit,
                                        const Sampling& sampling) const;

    /// For a program whose listing failed, or is empty.
    [[nodiscard]] std::vector<Measurable> unlisted(const Captured& listing) const;

    /// Whether the user's command has this option, which then is not given again.
    [[nodiscard]] bool says(const QString& option) const;
    [[nodiscard]] QStringList unlessSaid(const QString& option, const QString& value) const;

    /// Where a framework is told to write.
    [[nodiscard]] QString reportPath() const { return log.path() + ".report"; }

    /// Runs the program with more arguments, and reads what it wrote to reportPath().
    [[nodiscard]] Outcome runReporting(const QStringList& arguments,
                                       const LineSink& onLine = {}) const;

    [[nodiscard]] Captured ask(const QStringList& arguments) const;
};

/// The file that a program writes its numbers to. Make one before each process.
class OutputFile {
public:
    explicit OutputFile(const BenchmarkProgram& program);

    [[nodiscard]] QString name() const;

    /// Throws an Error unless it has been written anew since.
    [[nodiscard]] QByteArray content() const;

private:
    const BenchmarkProgram& m_program;
    QDateTime m_before;
    QByteArray m_earlier;
};

/// The value called `name` is the sample's own. A process that failed gives no
/// numbers, unless its report says which benchmark is to blame.
Sample sampleFrom(const Outcome& outcome, const QString& name = {});

std::vector<Measurable> googleMeasurables(const BenchmarkSource& source);
std::vector<Measurable> catch2Measurables(const BenchmarkSource& source);
std::vector<Measurable> qtTestMeasurables(const BenchmarkSource& source);
std::vector<Measurable> nvBenchMeasurables(const BenchmarkSource& source);
std::vector<Measurable> pytestMeasurables(const BenchmarkSource& source);
std::vector<Measurable> commandMeasurables(const BenchmarkSource& source);
std::vector<Measurable> patternMeasurables(const BenchmarkSource& source);
std::vector<Measurable> tableMeasurables(const BenchmarkSource& source);

} // namespace shakedown
