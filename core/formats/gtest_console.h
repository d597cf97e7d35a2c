// Reads the cases of a GoogleTest program from its console output, as they finish.
#pragma once

#include "formats/case_reader.h"

#include <QStringList>

namespace shakedown {

/// Tests can print anything, so a marker counts only where GoogleTest itself could have written it:
/// a case begins inside a banner and outside any other case, and ends only under its own name.
class GTestConsole : public CaseReader {
public:
    using CaseReader::CaseReader;

    void read(const LogLine& line) override;
    [[nodiscard]] ReportState state() const override { return m_state; }
    [[nodiscard]] std::optional<TestResult> unfinishedCase() const override;

private:
    /// False if the line is not the end of the latest case.
    bool readEnd(const LogLine& line);
    void readBetweenCases(const LogLine& line);

    ReportState m_state = ReportState::Absent;
    int m_announced = 0;
    int m_begun = 0;
    bool m_suiteSeen = false;
    bool m_miscounted = false;
    TestResult m_latest;
    bool m_running = false;
    KeptLines m_output;
};

/// Reads only the closing summary, which also comes with --gtest_brief and through a wrapper.
bool summarySaysNothingPassed(const QString& output);

/// The full case names in the output of `--gtest_list_tests`.
QStringList parseGTestList(const QString& listing);

/// Every GoogleTest program's file holds one of these.
QByteArrayList googleTestMarks();

} // namespace shakedown
