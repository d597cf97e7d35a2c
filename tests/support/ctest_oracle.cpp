#include "support/ctest_oracle.h"

#include "process/programs.h"

#include <QRegularExpression>

namespace shakedown {

QStringList askCTest(const QString& folder, const QStringList& arguments) {
    const QString output = capture({"ctest", arguments, folder}, {}).output;
    QStringList verdicts;
    const QRegularExpression line(R"(Test +#\d+: (\S+) \.+ *(.*))");
    for (const QRegularExpressionMatch& match : line.globalMatch(output)) {
        const QString said = match.captured(2);
        const bool skipped = said.contains("Skipped") || said.contains("Disabled");
        verdicts << match.captured(1) + (said.startsWith("Passed")
                                             ? "=passed"
                                             : (skipped ? "=skipped" : "=failed"));
    }
    verdicts.sort();
    return verdicts;
}

QStringList entryVerdicts(const Run& run) {
    QStringList verdicts;
    for (const auto& [name, entry] : run.entries.asKeyValueRange()) {
        const TestResult* whole = run.test({name, name});
        if (whole == nullptr || whole->reason != Reason::Excluded) {
            verdicts << name + "=" + (entry.status ? nameOf(*entry.status) : "unfinished");
        }
    }
    verdicts.sort();
    return verdicts;
}

} // namespace shakedown
