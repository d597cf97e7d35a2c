// The pages of the options form that other parts of the window lead to.
#pragma once

namespace shakedown {

enum class OptionsPage { Any, Benchmarks, Accuracy, Coverage };

} // namespace shakedown
