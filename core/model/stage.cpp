#include "model/stage.h"

#include "model/text.h"

namespace shakedown {

QString titleOf(StageName stage) {
    constexpr std::array titles{"Check out", "Prepare", "Configure", "Build",
                                "Smoke",     "Tests",   "Base",      "Benchmarks"};
    return tr(titles.at(static_cast<std::size_t>(stage)));
}

} // namespace shakedown
