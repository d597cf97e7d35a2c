// The tests in a file that a test runner wrote. Private to core/ci.
#pragma once

#include "ci/output_reader.h"

#include <stop_token>
#include <vector>

namespace shakedown::results {

constexpr qint64 largestResultFile = 128 << 20;
constexpr qint64 sniffedBytes = 256 << 10;

enum class ResultFormat { JUnit, Trx, CDash, QtTest, Catch2, Tap };

struct ResultFile {
    ResultFormat format = ResultFormat::JUnit;
    std::vector<SeenTest> tests;
    Variables facts;
    QList<ShuffleSeed> seeds;
    QString unfinished; ///< Why its run did not end as it should. If so, a test has failed.
};

/// The first `most` bytes as text with line feeds. Empty if the file cannot be read.
QString startOfFile(const QString& path, qint64 most = sniffedBytes);

/// Whether a file that starts so is in one of the formats, be it whole or not.
bool startsResultFile(const QString& start);

/// Throws Cancelled, or `unreadable-results` if it is malformed, cut off, beyond the limits or has
/// no cases. `shown` is its name in messages.
ResultFile readResultFile(const QString& path, const QString& shown, const std::stop_token& stop);

[[noreturn]] void refuseResults(const QString& why, const QString& remedy = {});

} // namespace shakedown::results
