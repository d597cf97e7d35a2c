// Reads a log for known failures. What a test printed on its way to passing does not count.
#pragma once

#include "diagnose/signatures.h"
#include "model/log_span.h"

#include <list>
#include <stop_token>

namespace shakedown {

class LogScan {
public:
    /// With `failed`, the output is known to be that of a failure, whatever its summary says.
    LogScan(const Signatures& signatures, bool failed)
        : m_signatures(signatures), m_failed(failed) {}

    /// Whole lines, with any line ends, colours and CI's timestamps.
    void read(QString text);

    /// From byte `begin` on, in bounded memory. Throws an Error if the file cannot be read.
    void readFile(const QString& path, const std::stop_token& stop, qint64 begin = 0);

    /// Each distinct failure once, the likeliest cause first and advice last. A sanitizer's has
    /// its stacks.
    std::vector<Sighting> finish();

private:
    struct Seen {
        Sighting sighting;
        int number = 0; ///< Of the CTest test that printed it, where several print at once.
        bool inCase = false;
        bool confirmed = false; ///< What printed it has failed.
        bool excused = false;   ///< A summary of passes followed it, and no failure so far.
        bool final = false;     ///< CTest has summed up, so no retry can pass any more.
        QStringList report;     ///< The lines from it on.
    };

    void readLine(QString line, const QList<qsizetype>& candidates);
    /// Notes what starts or ends here, and leaves of `line` what is not a test's name.
    void followTests(QString& line, int& number);
    void followCTest(QString& line, int& number);
    void settle(bool passed, const QString& test, const std::function<bool(const Seen&)>& which);
    void add(const Sighting& sighting, const QString& line, int number);

    const Signatures& m_signatures;
    bool m_failed;
    std::list<Seen> m_seen;
    QStringList m_recent;
    bool m_inCase = false;
    QString m_failedTest; ///< The CTest test whose output follows its verdict.
};

} // namespace shakedown
