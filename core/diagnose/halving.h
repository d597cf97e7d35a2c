// Narrows a list of tests down to those that bring something about.
#pragma once

#include "model/test_result.h"

#include <functional>

namespace shakedown {

/// `suffice` holds for all of `tests`, and is asked about parts of them, in their order. One
/// culprit among n takes at most 2 log n questions. Past 64 questions, what is left is returned.
QList<TestId> fewestThatSuffice(const QList<TestId>& tests,
                                const std::function<bool(const QList<TestId>&)>& suffice);

} // namespace shakedown
