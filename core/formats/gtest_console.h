// Reads the cases of a GoogleTest program from its console output, as they finish.
#pragma once

#include "model/log_line.h"
#include "model/test_result.h"

#include <QStringList>

namespace shakedown {

/// Tests can print anything, so a marker counts only where GoogleTest itself could have written it:
/// a case begins inside a banner and outside any other case, and ends only under its own name.
class GTestConsole {
public:
    /// Results come with the case's name and a byte range, but no entry and no file name.
    explicit GTestConsole(std::function<void(TestResult)> sink);

    void read(const LogLine& line);

    /// The case that had begun but not ended, with what it had printed.
    [[nodiscard]] std::optional<TestResult> unfinishedCase() const;

    /// Whether the program announced a run and never reported its end.
    [[nodiscard]] bool cutOff() const { return m_insideBanner; }

private:
    void readInsideCase(TestResult& running, const LogLine& line);
    void readBetweenCases(const LogLine& line);

    std::function<void(TestResult)> m_sink;
    bool m_insideBanner = false;
    std::optional<TestResult> m_running;
    QStringList m_lines; ///< Of the running case, from its first failure if it printed much.
    bool m_failureSeen = false;
};

/// Reads only the closing summary, which also comes with --gtest_brief and through a wrapper.
bool summarySaysNothingPassed(const QString& output);

/// The full case names in the output of `--gtest_list_tests`.
QStringList parseGTestList(const QString& listing);

/// Every GoogleTest program's file holds one of these.
QByteArrayList googleTestMarks();

} // namespace shakedown
