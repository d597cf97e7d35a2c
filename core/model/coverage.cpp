#include "model/coverage.h"

#include "model/text.h"

#include <algorithm>
#include <iterator>

namespace shakedown {
namespace {

LineCount sumOf(const std::vector<FileCoverage>& files, LineCount (FileCoverage::*count)() const) {
    LineCount sum;
    for (const FileCoverage& file : files) {
        const LineCount one = (file.*count)();
        sum.covered += one.covered;
        sum.total += one.total;
    }
    return sum;
}

} // namespace

LineCount FileCoverage::lines() const {
    return {covered.size(), covered.size() + uncovered.size()};
}

LineCount FileCoverage::changedLines() const {
    return {changed.size() - uncoveredChanges().size(), changed.size()};
}

QList<int> FileCoverage::uncoveredChanges() const {
    QList<int> both;
    std::ranges::set_intersection(changed, uncovered, std::back_inserter(both));
    return both;
}

LineCount Coverage::lines() const {
    return sumOf(files, &FileCoverage::lines);
}

LineCount Coverage::changedLines() const {
    return sumOf(files, &FileCoverage::changedLines);
}

bool Coverage::failsRun() const {
    return changedLines().share().value_or(1) < changedMinimum;
}

QString shareText(const LineCount& count) {
    const std::optional<double> share = count.share();
    if (!share) {
        return "–";
    }
    const double percent = std::clamp(*share * 100, count.covered > 0 ? 0.1 : 0.0,
                                      count.covered < count.total ? 99.9 : 100.0);
    return QString::number(percent, 'f', 1) + "%";
}

QString summaryOf(const Coverage& coverage) {
    const LineCount lines = coverage.lines();
    QString text = tr("%1 of lines are covered").arg(shareText(lines));
    const std::optional<double> now = lines.share();
    const std::optional<double> before = coverage.base.value_or(LineCount()).share();
    if (now && before) {
        text += tr(" (%1 points)").arg(changeText(*now - *before).remove('%'));
    }
    if (const LineCount changed = coverage.changedLines(); changed.total > 0) {
        text += tr(", and %1 of %2")
                    .arg(changed.covered)
                    .arg(counted(changed.total, "1 changed line", "%1 changed lines"));
    }
    if (!coverage.unmeasured.isEmpty()) {
        text += counted(coverage.unmeasured.size(), "; 1 changed file was not measured",
                        "; %1 changed files were not measured");
    }
    return text;
}

} // namespace shakedown
