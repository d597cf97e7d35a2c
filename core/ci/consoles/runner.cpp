#include "ci/consoles/runner.h"

#include "formats/failure_text.h"
#include "model/text.h"

namespace shakedown::consoles {

bool Reading::close() {
    const bool whole = end();
    deliverHeld();
    return whole;
}

void Reading::add(TestResult result, const QString& printed) {
    SeenTest test{.result = std::move(result), .framework = m_framework, .printed = printed};
    const Status status = test.result.status;
    const auto place = m_places.constFind(test.result.id.name);
    if (place == m_places.constEnd()) {
        if (m_weight > mostHeld) {
            deliverHeld();
        }
        m_weight += weightOf(test);
        m_places.insert(test.result.id.name, m_held.size());
        m_held.push_back(std::move(test));
        ++m_counts.at(std::size_t(status));
        return;
    }
    SeenTest& earlier = m_held[*place];
    const bool tellsMore =
        earlier.result.failure.message.isEmpty() || test.result.reason == Reason::Crash;
    if (!earlier.failed() || (status == Status::Failed && tellsMore)) {
        --m_counts.at(std::size_t(earlier.result.status));
        ++m_counts.at(std::size_t(status));
        m_weight += weightOf(test) - weightOf(earlier);
        earlier = std::move(test);
    }
}

void Reading::forgive(const QString& name) {
    const auto place = m_places.constFind(name);
    if (place == m_places.constEnd() || m_held[*place].result.status != Status::Failed) {
        return;
    }
    TestResult& result = m_held[*place].result;
    result = {.id = result.id,
              .status = Status::Passed,
              .caveat = tr("It failed, but is allowed to"),
              .output = result.output};
    --m_counts.at(std::size_t(Status::Failed));
    ++m_counts.at(std::size_t(Status::Passed));
}

void Reading::forgiveAll() {
    for (const QString& name : m_places.keys()) {
        forgive(name);
    }
}

void Reading::doubtFailures(const QString& caveat) {
    for (SeenTest& test : m_held) {
        if (test.failed()) {
            test.result.caveat = caveat;
        }
    }
}

bool Reading::addUpTo(int passed, int failed) {
    deliverHeld();
    const qint64 at = recent().back(0).end;
    const auto deliver = [&](Status status, int cases, const QString& name) {
        m_around.test(
            {.result = {.id = {.name = name},
                        .status = status,
                        .reason = status == Status::Failed ? Reason::Assertion : Reason::None,
                        .caveat = tr("The output counts these, but does not name them"),
                        .output = {.begin = at, .end = at}},
             .framework = m_framework,
             .standsFor = cases});
    };
    if (const int rest = failed - count(Status::Failed); rest > 0) {
        deliver(Status::Failed, rest, counted(rest, "%1 unnamed failure", "%1 unnamed failures"));
    }
    if (const int rest = passed - count(Status::Passed); rest > 0) {
        deliver(Status::Passed, rest, counted(rest, "%1 other case", "%1 other cases"));
    }
    return failed == count(Status::Failed);
}

void Reading::deliverHeld() {
    for (SeenTest& test : m_held) {
        m_around.test(std::move(test));
    }
    m_held.clear();
    m_places.clear();
    m_weight = 0;
}

int countIn(QStringView digits) {
    return static_cast<int>(std::min<double>(digits.toDouble(), largestCount));
}

int numberBefore(const QString& summary, const char* word) {
    const qsizetype end = summary.indexOf(' ' + QString(word));
    qsizetype begin = end;
    while (begin > 0 && summary[begin - 1].isDigit()) {
        --begin;
    }
    return end < 0 ? 0 : countIn(QStringView(summary).sliced(begin, end - begin));
}

TestResult unfinished(const QString& name, const QStringList& lines) {
    static const QRegularExpression crash(
        R"(.*(?:Segmentation fault|Aborted|Abort trap|Bus error|Illegal instruction|core dumped|)"
        R"(Floating point exception|ERROR: \w+Sanitizer|Received signal|Fatal Python error|)"
        R"(terminate called|Assertion .*failed|Windows fatal exception).*)");
    const qsizetype sign = lines.indexOf(crash);
    TestResult result{.id = {.name = name},
                      .reason = sign < 0 ? Reason::Incomplete : Reason::Crash,
                      .failure = findFailure(lines)};
    if (result.failure.message.isEmpty()) {
        result.failure.message =
            sign < 0 ? tr("The output ends before this test does") : lines[sign].trimmed();
    }
    return result;
}

QString printedFrom(const QStringList& lines) {
    constexpr qsizetype most = 32000;
    return lines.join('\n').right(most).trimmed();
}

qsizetype weightOf(const SeenTest& test) {
    const Failure& failure = test.result.failure;
    return qsizetype(sizeof(SeenTest)) + test.result.id.name.size() + test.printed.size() +
           failure.message.size() + failure.expected.size() + failure.actual.size();
}

} // namespace shakedown::consoles
