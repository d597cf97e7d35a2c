// A table in CSV or JSON, which a program prints or writes to a file.
#include "model/text.h"
#include "perf/sources/source.h"
#include "process/files.h"

namespace shakedown {
namespace {

/// Standard error is left out, since progress and warnings would land between the rows.
Outcome runPrinting(const BenchmarkSource& source, const TableChoice& choice) {
    const Transcript& log = source.log;
    log.write("$ " + shellLine(source.program.command));
    const qint64 begin = QFileInfo(log.path()).size();
    const Captured printed = source.ask({});
    appendToFile(log.path(), printed.output + printed.errors.toUtf8());
    const LogSpan output{log.name(), begin, QFileInfo(log.path()).size()};
    log.write(printed.end.succeeded() ? QString() : "\n" + describe(printed.end));
    return {{printed.end, output},
            readBenchmarkReport(plainText(printed.output).toUtf8(),
                                tr("the output of %1").arg(source.program.name), choice)};
}

Sample sampleTable(const BenchmarkSource& source) {
    const BenchmarkProgram& program = source.program;
    const TableChoice choice{program.keys, program.values, program.unit, program.better,
                             program.output.isEmpty()};
    Outcome outcome;
    if (choice.printed) {
        outcome = runPrinting(source, choice);
    } else {
        const OutputFile file(program);
        outcome.ran = source.log.run(program.command, {}, source.timeout);
        if (outcome.ran.end.succeeded()) {
            outcome.report = readBenchmarkReport(file.content(), file.name(), choice);
        }
    }
    if (!outcome.ran.end.succeeded()) {
        outcome.report = {}; // A bad cell does not explain that.
    }
    return sampleFrom(outcome);
}

} // namespace

std::vector<Measurable> tableMeasurables(const BenchmarkSource& source) {
    return {source.measurable(source.program.name, source.program.unit, sampleTable)};
}

} // namespace shakedown
