#include "jobs/build_metrics.h"

#include "model/text.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

constexpr std::size_t mostSizes = 200;

/// By target. A file that this build did not need may be left from another revision.
QMap<QString, double> sizesIn(const RevisionBuild* build) {
    QMap<QString, double> sizes;
    if (build == nullptr || !build->builtEverything()) {
        return sizes;
    }
    for (const BuildTarget& target : build->model().targets) {
        const QFileInfo file(target.artifacts.value(0));
        const bool objects = file.suffix() == "o" || file.suffix() == "obj";
        if (target.kind != BuildTarget::Kind::Custom && file.isFile() && !objects) {
            sizes.insert(target.name, static_cast<double>(file.size()));
        }
    }
    return sizes;
}

std::optional<double> sizeOf(const QMap<QString, double>& sizes, const QString& name) {
    return sizes.contains(name) ? std::optional(sizes.value(name)) : std::nullopt;
}

} // namespace

std::vector<BuildMetric> buildMetricsOf(const RunBuilds& builds) {
    const QMap<QString, double> base = sizesIn(builds.base());
    const QMap<QString, double> head = sizesIn(&builds.head());
    QStringList names = head.keys() + base.keys();
    names.removeDuplicates();
    std::vector<BuildMetric> metrics;
    for (const QString& name : names) {
        metrics.push_back(
            {tr("Size of %1").arg(name), "bytes", sizeOf(base, name), sizeOf(head, name)});
    }
    std::ranges::stable_sort(metrics, std::greater(), [](const BuildMetric& size) {
        return std::abs(size.head.value_or(0) - size.base.value_or(0));
    });
    metrics.resize(std::min(metrics.size(), mostSizes));
    if (builds.request().timeBuild) {
        const bool compared = builds.base() != nullptr;
        metrics.insert(metrics.begin(),
                       {tr("Build time"), "s",
                        compared ? std::optional(builds.secondsToBuild(Side::Base)) : std::nullopt,
                        builds.secondsToBuild(Side::Head),
                        tr("One build of each, so weaker evidence")});
    }
    return metrics;
}

} // namespace shakedown
