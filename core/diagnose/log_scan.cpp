#include "diagnose/log_scan.h"

#include "diagnose/stacks.h"
#include "formats/line_ends.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QFileInfo>
#include <QTextStream>

namespace shakedown {
namespace {

constexpr std::size_t mostSightings = 200;
constexpr qsizetype linesBefore = 8;
constexpr qsizetype linesOfAReport = 300;

bool isSame(const Sighting& one, const Sighting& other) {
    return one.cause.title == other.cause.title &&
           one.cause.diagnosis.code == other.cause.diagnosis.code;
}

void addTest(Cause& cause, const QString& name) {
    constexpr qsizetype mostTests = 10'000;
    if (!name.isEmpty() && cause.tests.size() < mostTests &&
        !cause.tests.contains(TestId{name, name})) {
        cause.tests << TestId{name, name};
    }
}

} // namespace

void LogScan::read(QString text) {
    static const QRegularExpression colour("\x1b\\[[0-9;?]*[A-Za-z]");
    static const QRegularExpression timestamp(
        R"((?m)^(?:[^\t\n]*\t[^\t\n]*\t)?\x{FEFF}?\[?(?:\d{4}-\d\d-\d\dT[\d:.]+Z|\d\d:\d\d:\d\d)\]? )"
        R"((?:\d\d[OE][ +])?)");
    static const QRegularExpression dockerStep(R"((?m)^#\d+ \d+\.\d+ )");
    static const QRegularExpression testNumber(R"((?m)^\d+: )");
    text = withLineFeeds(std::move(text)).remove(colour).remove(timestamp).remove(dockerStep);
    text.replace(QChar::Nbsp, ' '); // As copied from a web page.
    const QList<qsizetype> candidates = m_signatures.candidatesIn(QString(text).remove(testNumber));
    for (const QStringView line : QStringView(text).tokenize(u'\n', Qt::SkipEmptyParts)) {
        readLine(line.toString(), candidates);
    }
}

void LogScan::readFile(const QString& path, const std::stop_token& stop, qint64 begin) {
    constexpr qint64 chunk = 1 << 16;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || (begin > 0 && !file.seek(begin))) {
        throwFileError(path, file.errorString());
    }
    for (QTextStream stream(&file); !stream.atEnd();) {
        throwIfCancelled(stop);
        QString text = stream.read(chunk);
        read(std::move(text += stream.readLine(chunk)));
    }
}

void LogScan::readLine(QString line, const QList<qsizetype>& candidates) {
    static const QRegularExpression quoted(
        R"(^ *\d+ \| |HEAD (?:is now at|position was) )"); // Source, or a subject.
    int number = 0;
    followTests(line, number);
    for (Seen& seen : m_seen) {
        if (!seen.report.isEmpty() && seen.report.size() < linesOfAReport &&
            seen.number == number) {
            seen.report << clipped(line, 2000);
        }
    }
    if (const std::optional<Sighting> sighting = m_signatures.match(line, m_recent, candidates);
        sighting && !line.contains(quoted)) {
        add(*sighting, line, number);
    }
    if (line.startsWith("CMake Warning")) {
        m_recent.clear(); // What follows is no part of an error before it.
    }
    m_recent << line;
    if (m_recent.size() > linesBefore) {
        m_recent.removeFirst();
    }
}

void LogScan::followCTest(QString& line, int& number) {
    static const QRegularExpression numbered(R"(^(\d+): )");
    static const QRegularExpression started(R"(^ *Start +\d+: |^test \d+$|^\d+% tests passed)");
    static const QRegularExpression ended(R"(^ *\d*/?\d* *Test +#(\d+): (.*?) \.+ *(.*))");
    static const QRegularExpression listed(R"(^\s+\d+ - .* (\([^()]*(?:\)|$)).*)");
    if (const auto prefix = numbered.match(line); prefix.hasMatch()) {
        number = prefix.captured(1).toInt();
        line.remove(0, prefix.capturedLength());
    } else if (const auto end = ended.match(line); end.hasMatch()) {
        static const QRegularExpression harmless(R"(^Passed|Skipped|\(Disabled\))");
        const bool passed = end.captured(3).contains(harmless);
        const int ending = end.captured(1).toInt();
        settle(passed, end.captured(2),
               [ending](const Seen& seen) { return seen.number == ending; });
        m_failedTest = passed ? QString() : end.captured(2);
        m_inCase = false;
        line = end.captured(3);
    } else if (line.contains(started)) {
        m_failedTest.clear();
        line = line.contains('%') ? line : QString();
    } else if (const auto item = listed.match(line); item.hasMatch()) {
        line = item.captured(1);
    }
}

void LogScan::followTests(QString& line, int& number) {
    static const QRegularExpression marker(R"(\[ *(RUN|OK|SKIPPED|FAILED) *\] (\S*))");
    static const QRegularExpression passing(
        R"(^\[  PASSED  \] \d+ tests?\.|^All tests passed|Status: SUCCESS!|)"
        R"(^test result: ok\.|^=* ?\d+ passed(?:, \d+ (?:skipped|warnings?|x\w+|deselected))* in |)"
        R"(^OK(?: \(.*\))?$|^\*\*\* No errors detected|^Totals: \d+ passed, 0 failed|^Fail: +0\b)");
    static const QRegularExpression failing(
        R"(^\d+% tests passed, [1-9]|^FAILED\b|^ninja: build stopped|^g?make.*: \*\*\* |)"
        R"(Configuring incomplete|^##\[error\]|^test result: FAILED|^=+ \d+ (?:failed|error)|)"
        R"(^Fail: +[1-9]|^ERROR: Job failed|exit (?:code|status):? [1-9]|^\[  FAILED  \])");
    static const QRegularExpression passedCase(
        R"(::\S+ (?:PASSED|SKIPPED|XFAIL)|^(?:SKIPPED|XFAIL|XPASS) |\.\.\. ok$|^ok \d+|^PASS +:)");
    followCTest(line, number);
    if (line.contains(failing)) {
        for (Seen& seen : m_seen) {
            seen.excused = false;
            seen.final = seen.final || line.contains("% tests passed");
        }
        settle(false, {}, [number](const Seen& seen) { return seen.number == number; });
    }
    if (const auto match = marker.match(line); match.hasMatch()) {
        const QString word = match.captured(1);
        if (word != "RUN") {
            const bool passed = word != "FAILED";
            settle(passed, {}, [passed, number](const Seen& seen) {
                return seen.inCase && seen.number == number &&
                       !(passed && seen.sighting.outlivesCase);
            });
        }
        for (Seen& seen : m_seen) {
            seen.inCase = seen.inCase && seen.number != number;
        }
        m_inCase = word == "RUN";
        line.truncate(match.capturedStart());
    } else if (!m_failed && number == 0 && line.startsWith("100% tests passed")) {
        std::erase_if(m_seen, [](const Seen& seen) {
            const bool retried = !seen.final && !seen.sighting.cause.tests.isEmpty();
            return !seen.sighting.cause.advice && (!seen.confirmed || retried);
        });
    } else if (!m_failed && number == 0 && line.contains(passing)) {
        for (Seen& seen : m_seen) {
            seen.excused =
                !seen.confirmed && !seen.sighting.outlivesCase && !seen.sighting.cause.advice;
        }
    } else if (line.contains(passedCase)) {
        line.clear();
    }
}

void LogScan::settle(bool passed, const QString& test,
                     const std::function<bool(const Seen&)>& which) {
    for (auto seen = m_seen.begin(); seen != m_seen.end();) {
        // CTest has the last word on its test.
        const bool awaitsCTest = !passed && seen->number != 0 && test.isEmpty();
        if (seen->confirmed || seen->sighting.cause.advice || !which(*seen) || awaitsCTest) {
            ++seen;
        } else if (passed) {
            seen = m_seen.erase(seen);
        } else {
            seen->confirmed = true;
            addTest(seen->sighting.cause, test.isEmpty() ? m_failedTest : test);
            const auto earlier = std::find_if(m_seen.begin(), seen, [&](const Seen& other) {
                return other.confirmed && isSame(other.sighting, seen->sighting);
            });
            if (earlier == seen) {
                ++seen;
            } else {
                addTest(earlier->sighting.cause, test.isEmpty() ? m_failedTest : test);
                seen = m_seen.erase(seen);
            }
        }
    }
}

void LogScan::add(const Sighting& sighting, const QString& line, int number) {
    const bool confirmed =
        !m_failedTest.isEmpty() && (!m_inCase || sighting.outlivesCase) && number == 0;
    auto seen = std::ranges::find_if(m_seen, [&](const Seen& other) {
        return isSame(other.sighting, sighting) && other.confirmed == confirmed && !other.excused &&
               (confirmed || (other.number == number && other.inCase == m_inCase));
    });
    if (seen == m_seen.end() && m_seen.size() < mostSightings) {
        const bool hasStacks = sighting.cause.diagnosis.code == "sanitizer";
        seen = m_seen.insert(seen, {.sighting = sighting,
                                    .number = number,
                                    .inCase = m_inCase,
                                    .confirmed = confirmed,
                                    .report = hasStacks ? QStringList(line) : QStringList()});
    }
    if (seen != m_seen.end() && confirmed) {
        addTest(seen->sighting.cause, m_failedTest);
    }
}

std::vector<Sighting> LogScan::finish() {
    std::erase_if(m_seen, [](const Seen& seen) { return seen.excused; });
    m_seen.sort([](const Seen& one, const Seen& other) {
        return std::pair(one.sighting.cause.advice, one.sighting.rank) <
               std::pair(other.sighting.cause.advice, other.sighting.rank);
    });
    std::vector<Sighting> found;
    for (Seen& seen : m_seen) {
        Sighting& sighting = seen.sighting;
        // "A DLL was not found" adds nothing to the line that names it.
        const auto same = std::ranges::find_if(found, [&sighting](const Sighting& other) {
            return isSame(other, sighting) ||
                   (other.named && !sighting.named &&
                    other.cause.diagnosis.code == sighting.cause.diagnosis.code);
        });
        if (same == found.end()) {
            sighting.cause.stacks = stacksIn(seen.report);
            found.push_back(sighting);
            continue;
        }
        for (const TestId& test : std::as_const(sighting.cause.tests)) {
            addTest(same->cause, test.name);
        }
    }
    return found;
}

} // namespace shakedown
