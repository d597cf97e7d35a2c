#include "model/stage.h"

#include "model/text.h"

namespace shakedown {

QString titleOf(StageName stage) {
    constexpr std::array titles{
        "Check out", "Prepare",  "Configure",  "Build",    "Smoke",          "Tests", "Control",
        "Base",      "Accuracy", "Benchmarks", "Coverage", "Find the cause", "Bisect"};
    return tr(titles.at(static_cast<std::size_t>(stage)));
}

QString progressText(const Progress& progress) {
    if (progress.total == 0) {
        return progress.activity + "…";
    }
    return progress.activity + tr(": %1 of %2").arg(progress.done).arg(progress.total);
}

} // namespace shakedown
