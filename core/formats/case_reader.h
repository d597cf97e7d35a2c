// Turns what a test framework reports into the results of its cases, as they finish.
#pragma once

#include "model/log_line.h"
#include "model/test_result.h"

namespace shakedown {

/// A result has the case's name but no entry. Its output is either `printed`, or a byte range of
/// the lines that were read, or, by default, all that the program printed.
struct CaseReport {
    TestResult result;
    QString printed;
};

/// A later report of the same case may add detail, but never turns a failure into a pass.
using CaseSink = std::function<void(CaseReport)>;

enum class ReportState {
    Absent,       ///< The framework never began one.
    CutOff,       ///< It did not get through its cases.
    Inconsistent, ///< The cases do not add up to its own count, so some lines are not its own.
    Complete,
};

class CaseReader {
public:
    explicit CaseReader(CaseSink sink) : m_sink(std::move(sink)) {}
    virtual ~CaseReader() = default;
    Q_DISABLE_COPY_MOVE(CaseReader)

    virtual void read(const LogLine& line) = 0;

    /// The program has ended, and there are no more lines.
    virtual void finish() {}

    [[nodiscard]] virtual ReportState state() const = 0;

    /// The case that had begun but not ended. It has no name if the framework does not announce
    /// cases but runs them as it lists them.
    [[nodiscard]] virtual std::optional<TestResult> unfinishedCase() const { return std::nullopt; }

    /// Why the report is absent or cut off, if the reader knows more than that it is.
    [[nodiscard]] virtual QString complaint() const { return {}; }

protected:
    void deliver(TestResult result, QString printed = {}) const {
        m_sink({std::move(result), std::move(printed)});
    }

private:
    CaseSink m_sink;
};

/// Keeps the start of a case's output, or the part from its first failure, in bounded memory.
class KeptLines {
public:
    void add(const QString& line, bool opensFailure = false) {
        if (m_lines.size() == most && !m_failureSeen) {
            m_lines.remove(0, most / 2);
        }
        if (m_lines.size() < most) {
            m_lines << line.left(2000);
        }
        m_failureSeen = m_failureSeen || opensFailure;
    }

    [[nodiscard]] const QStringList& lines() const { return m_lines; }
    [[nodiscard]] QString text() const { return m_lines.join('\n').trimmed(); }

private:
    static constexpr qsizetype most = 200;

    QStringList m_lines;
    bool m_failureSeen = false;
};

} // namespace shakedown
