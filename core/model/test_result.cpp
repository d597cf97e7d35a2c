#include "model/test_result.h"

#include "model/text.h"

namespace shakedown {

QString titleOf(Reason reason) {
    constexpr std::array titles{"Passed",   "Wrong result",   "Wrong exit code", "Wrong output",
                                "Crashed",  "Timed out",      "Could not start", "Ended early",
                                "Disabled", "Skipped itself", "Ran no cases",    "Flaky",
                                "Excluded"};
    return tr(titles.at(static_cast<std::size_t>(reason)));
}

} // namespace shakedown
