// What it takes to read one test runner's console output.
#pragma once

#include "ci/consoles/line_tests.h"
#include "ci/consoles/recent_lines.h"
#include "ci/output_reader.h"

#include <QHash>
#include <QRegularExpression>

namespace shakedown::consoles {

struct Surroundings {
    std::function<void(SeenTest&&)> test;
    std::function<void(ShuffleSeed)> seed;
    const RecentLines* recent = nullptr; ///< Up to the line before the one that is being read.
};

enum class Claim {
    Other, ///< A test may have printed the line.
    Own,   ///< The runner wrote it, so it is still alive.
    Last,  ///< It ends the run.
    After, ///< The run was over before it.
};

/// One run of a runner, from its first line that is in the log to its summary.
class Reading {
public:
    Reading(Surroundings around, Framework framework)
        : m_around(std::move(around)), m_framework(framework) {}
    virtual ~Reading() = default;
    Q_DISABLE_COPY_MOVE(Reading)

    virtual Claim read(const LogLine& line) = 0;

    /// Whether a line that is not the runner's would be no test's either.
    [[nodiscard]] virtual bool isBetweenTests() const { return false; }

    /// Delivers what is left. False unless the run reached its summary and adds up to it.
    bool close();

protected:
    virtual bool end() = 0;

    /// Holds a case back, as more may be said of it. Nothing that is added undoes a failure.
    void add(TestResult result, const QString& printed = {});
    /// For a failure that the runner then calls expected.
    void forgive(const QString& name);
    void forgiveAll();
    /// Puts a caveat on each failure.
    void doubtFailures(const QString& caveat);
    /// Adds a test for the passes, and one for the failures, that the summary counts but no line
    /// has named. False if the failures are not as many as were named.
    bool addUpTo(int passed, int failed);

    [[nodiscard]] int count(Status status) const { return m_counts.at(std::size_t(status)); }
    [[nodiscard]] const std::vector<SeenTest>& held() const { return m_held; }
    [[nodiscard]] const Surroundings& around() const { return m_around; }
    [[nodiscard]] const RecentLines& recent() const { return *m_around.recent; }

private:
    void deliverHeld();

    Surroundings m_around;
    Framework m_framework;
    std::vector<SeenTest> m_held;
    QHash<QString, std::size_t> m_places;
    qsizetype m_weight = 0;
    std::array<int, 3> m_counts{};
};

/// Both questions are put for nearly every line, so they look at a few characters first.
struct Runner {
    bool (*begins)(const QString& text);
    /// For a run that has no first line of its own, or whose start is not in the log.
    bool (*isUnderWay)(const QString& text, const RecentLines& recent);
    std::unique_ptr<Reading> (*reading)(Surroundings around);
    bool runsEntries = false; ///< It runs whole programs, and is not looked for inside one.
};

/// `begins`, for a runner that has no first line of its own.
inline bool neverBegins(const QString& /*text*/) {
    return false;
}

template <class Kind>
std::unique_ptr<Reading> readingOf(Surroundings around) {
    return std::make_unique<Kind>(std::move(around));
}

Runner automakeRunner();
Runner bazelRunner();
Runner boostRunner();
Runner cargoRunner();
Runner catchRunner();
Runner ctestRunner();
Runner doctestRunner();
Runner googleTestRunner();
Runner mesonRunner();
Runner proveRunner();
Runner pytestRunner();
Runner qtTestRunner();
Runner tapRunner();
Runner unittestRunner();

/// No run has more tests, and a few such counts can be added without overflow.
constexpr int largestCount = 100'000'000;

/// The count that `digits` spell, up to largestCount. 0 if there are none.
int countIn(QStringView digits);

/// The number before `word` in a summary such as "3 passed | 1 failed", or 0.
int numberBefore(const QString& summary, const char* word);

/// A case that began and never ended, with what `lines` tell of why.
TestResult unfinished(const QString& name, const QStringList& lines);

inline LogSpan spanOf(const LogLine& line) {
    return {.begin = line.begin, .end = line.end};
}

/// The end of `lines`, as much as a test keeps.
QString printedFrom(const QStringList& lines);

/// About how many characters a test takes to keep.
qsizetype weightOf(const SeenTest& test);

/// What any one reader holds back before it must let go.
constexpr qsizetype mostHeld = 8 << 20;

} // namespace shakedown::consoles
