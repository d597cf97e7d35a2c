#include "recipe/accuracy_section.h"

#include "model/text.h"
#include "recipe/fields.h"

namespace shakedown {
namespace {

Tolerance toleranceOf(const JsonField& field) {
    field.allowOnly({"absolute", "relative"});
    const Tolerance tolerance{amountOf(field["absolute"]), amountOf(field["relative"])};
    // From 1 up, an output of zeros would pass.
    if (tolerance.relative >= 1) {
        field["relative"].fail(tr("must be a fraction below 1"), tr("For 1%, write 0.01."));
    }
    return tolerance;
}

QString pathOf(const JsonField& field) {
    refuseMisspeltPlaceholders(field, {field.text()});
    if (field.text().contains("**")) {
        field.fail(tr("cannot use **"), tr("Write one * for each folder, as in out/*/*.npy."));
    }
    return field.text().trimmed();
}

void checkReference(const JsonField& field, const RecipeAccuracy& check) {
    if (check.against != ReferenceKind::File) {
        if (!check.reference.isEmpty()) {
            field.fail(tr("is not used in a check against “%1”").arg(nameOf(check.against)),
                       tr("Remove it, or check against “file”."));
        }
    } else if (check.reference.isEmpty()) {
        field.fail(tr("is missing"),
                   tr("Name the file with the right numbers, or check against “base” or “cpu”."));
    } else if (check.reference == check.output) {
        field.fail(tr("is also the output, which would be compared with itself"),
                   tr("Have the command write to another file, such as one in ${build}."));
    } else if (check.reference.count('*') != check.output.count('*')) {
        field.fail(tr("must have as many * as the output"),
                   tr("Files are paired by what * stands for, as with out/*.npy and ref/*.npy."));
    }
}

} // namespace

std::vector<RecipeAccuracy> accuracyChecksOf(const JsonField& list) {
    std::vector<RecipeAccuracy> checks;
    for (const JsonField& item : list.items()) {
        item.allowOnly(
            {"name", "command", "output", "against", "reference", "tolerance", "timeout"});
        requireNewName(item["name"], checks);
        checks.push_back({.name = item["name"].text(),
                          .command = commandOf(item),
                          .output = pathOf(item["output"]),
                          .against = item["against"].choice<ReferenceKind>(),
                          .reference = pathOf(item["reference"]),
                          .tolerance = toleranceOf(item["tolerance"]),
                          .timeout = amountOf(item["timeout"])});
        checkReference(item["reference"], checks.back());
    }
    return checks;
}

Json jsonOf(const RecipeAccuracy& check) {
    Json item{{"name", check.name}, {"command", check.command}};
    putIfSet(item, "output", check.output);
    putIfSet(item, "against", check.against);
    putIfSet(item, "reference", check.reference);
    item["tolerance"] = {{"absolute", check.tolerance.absolute},
                         {"relative", check.tolerance.relative}};
    putIfSet(item, "timeout", check.timeout);
    return item;
}

} // namespace shakedown
