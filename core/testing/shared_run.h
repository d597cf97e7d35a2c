// Runs the entries of a batch in as few processes as gives each a verdict that can be trusted.
//
// A failure is never taken from a shared process: the entry is run alone, as declared. A pass is
// taken only if the process ended cleanly, or was slow and a confirmed failure explains its end.
#pragma once

#include "testing/batches.h"
#include "testing/test_program.h"

namespace shakedown {

struct BatchOutcome {
    const Entry* entry = nullptr;
    PastEntry result;
    bool shared = false;
};

void runShared(const Batch& batch, const TestContext& context, const QString& stem,
               const std::function<void(const BatchOutcome&)>& onFinished);

} // namespace shakedown
