// A whole command's time and peak memory, as the supervisor measured them.
#include "perf/sources/source.h"

namespace shakedown {
namespace {

/// Below this, the pages that a loader happens to touch are more than the usual threshold.
constexpr qint64 leastTellingBytes = 16 << 20;

Sample sampleWhole(const BenchmarkSource& source) {
    const BenchmarkProgram& program = source.program;
    const auto [end, output] = source.log.run(program.command, {}, source.timeout);
    if (!end.succeeded()) {
        return {.problem = describe(end), .output = output};
    }
    Sample sample{.value = end.ownSeconds, .output = output};
    // In a container or WSL, the program is no child of what was started.
    if (end.peakBytes > 0 && !program.command.wrapper.isolates()) {
        sample.readings.push_back({.name = program.name + ": peak memory",
                                   .unit = "bytes",
                                   .value = static_cast<double>(end.peakBytes),
                                   .advisory = end.peakBytes < leastTellingBytes});
    }
    return sample;
}

} // namespace

std::vector<Measurable> commandMeasurables(const BenchmarkSource& source) {
    return {source.measurable(source.program.name, "s", sampleWhole)};
}

} // namespace shakedown
