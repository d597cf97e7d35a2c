// Reads what the commands of one step printed, in CI or here: tests, build errors, tools and seeds.
#pragma once

#include "model/build_message.h"
#include "model/ci_report.h"
#include "model/log_line.h"
#include "model/test_result.h"

#include <memory>

namespace shakedown {

struct SeenTest {
    /// `id.entry` is the CTest test, Meson test or Bazel target that it ran under, or else empty.
    /// `id.name` is what Shakedown's own run of that framework calls it. An entry whose output
    /// shows no failing case, or no cases, is also or only a test of its own, with its name as
    /// both. `output` is its range among the lines that were read, with no file.
    TestResult result;
    Framework framework = Framework::ExitCode;
    QString printed; ///< The telling part of a failure's output; at most a few hundred lines.
    QString step;    ///< Set by whoever knows it.
    QString folder;  ///< The build folder that CTest named.
    int pass = 0;    ///< Counts the test runs of one step, which may repeat a name.
    /// If not 0, this is no one test but so many that a summary counted and nothing named.
    int standsFor = 0;

    [[nodiscard]] bool failed() const { return result.status == Status::Failed; }
};

struct SeenMessage {
    BuildMessage message;
    QString printed;
};

struct OutputSinks {
    /// Once for each test of a pass, when its result is final.
    std::function<void(SeenTest)> test;
    std::function<void(SeenMessage)> message;
};

class OutputReader {
public:
    explicit OutputReader(OutputSinks sinks);
    ~OutputReader();
    Q_DISABLE_COPY_MOVE(OutputReader)

    /// A line without the CI system's timestamp or prefix.
    void read(const LogLine& line);
    /// A test that began and never ended has failed, as Crash or Incomplete. Build errors come now.
    /// Another step's lines may follow; facts, seeds and cutShort() then cover both.
    void finish();

    /// Whether the next line may be something that a test prints.
    [[nodiscard]] bool isInTest() const;
    [[nodiscard]] Variables facts() const;
    [[nodiscard]] QList<ShuffleSeed> seeds() const;
    /// Whether a test run began and did not reach its summary, or does not add up to it.
    [[nodiscard]] bool cutShort() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace shakedown
