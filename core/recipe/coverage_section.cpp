#include "recipe/coverage_section.h"

#include "recipe/fields.h"

namespace shakedown {
namespace {

QStringList pathsOf(const JsonField& list) {
    for (const JsonField& item : list.items()) {
        if (item.text().trimmed().isEmpty()) {
            item.fail(tr("is empty"), tr("Name a path, or remove it."));
        }
    }
    return list.texts();
}

} // namespace

RecipeCoverage coverageOf(const JsonField& field) {
    field.allowOnly({"command", "reports", "exclude", "changed_minimum"});
    RecipeCoverage coverage{.command =
                                field["command"].isPresent() ? commandOf(field) : QStringList(),
                            .reports = pathsOf(field["reports"]),
                            .exclusions = pathsOf(field["exclude"])};
    refuseMisspeltPlaceholders(field["reports"], coverage.reports);
    if (!coverage.command.isEmpty() && coverage.reports.isEmpty()) {
        field["reports"].fail(tr("is missing"),
                              tr("Name the lcov or Cobertura files that the command writes."));
    }
    if (const JsonField minimum = field["changed_minimum"]; minimum.isPresent()) {
        const double share = minimum.number(0);
        if (share < 0 || share > 1) {
            minimum.fail(tr("must be a fraction from 0 to 1"), tr("For 80%, write 0.8."));
        }
        coverage.changedMinimum = share;
    }
    return coverage;
}

Json jsonOf(const RecipeCoverage& coverage) {
    Json section = Json::object();
    putIfSet(section, "command", coverage.command);
    putIfSet(section, "reports", coverage.reports);
    putIfSet(section, "exclude", coverage.exclusions);
    if (coverage.changedMinimum) {
        section["changed_minimum"] = *coverage.changedMinimum;
    }
    return section;
}

} // namespace shakedown
