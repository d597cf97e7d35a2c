// Repeats and retries an entry, and keeps all the attempts of a test under that one test.
#pragma once

#include "testing/test_program.h"

namespace shakedown {

struct EntryOutcome {
    Status status = Status::Failed;
    double seconds = 0;               ///< Of one attempt.
    std::unique_ptr<Process> process; ///< What the last attempt left running.
};

/// Runs the entry as declared, as often as the context's repetition says. It fails if any attempt
/// does.
EntryOutcome runAttempts(const Entry& entry, const TestContext& context, const QString& stem);

} // namespace shakedown
