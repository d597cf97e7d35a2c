#include "checklist/check_reading.h"

#include "checklist/written_document.h"
#include "model/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace shakedown::qa {
namespace {

constexpr double longestCheckSeconds = 7 * 24 * 3600;
constexpr double mostDaysOld = 3650;

double quantityOf(const JsonField& field) {
    bool isNumber = !field.isPresent();
    const double number = isNumber ? 0 : scalarOf(field).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number) || number < 0) {
        field.fail(tr("must be a number, and not below 0"));
    }
    return number;
}

/// Not a boolean, which would be taken for a ref, a version or a command of that name.
QString wordingOf(const JsonField& field) {
    if (field.isFlag()) {
        field.fail(tr("must be text, in double quotes"));
    }
    return scalarOf(field).trimmed();
}

/// The kind's object. For `true`, a field in which every key is absent.
JsonField settingsOfKind(const JsonField& field, const QStringList& keys) {
    if (field.isFlag()) {
        return field[keys.first()];
    }
    if (!field.value().is_object()) {
        field.fail(tr("must be true, or an object with: %1").arg(keys.join(", ")));
    }
    field.allowOnly(keys);
    return field;
}

/// The text, or nothing for `true`.
QString textOfKind(const JsonField& field) {
    static const QRegularExpression answer(R"(\A(true|false|yes|no|on|off|)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    // A shell would run "true", install nothing and succeed.
    if (!field.isFlag() && wordingOf(field).contains(answer)) {
        field.fail(tr("cannot be “%1”").arg(field.text()), tr("Write true, without quotes."));
    }
    return field.isFlag() ? QString() : wordingOf(field);
}

step::Tests testsStepOf(const JsonField& field) {
    const JsonField run = settingsOfKind(field, {"ref", "filter", "defines"});
    return {wordingOf(run["ref"]), wordingOf(run["filter"]), run["defines"].variables("ON", "OFF")};
}

step::Compare compareStepOf(const JsonField& field) {
    const JsonField compare = settingsOfKind(field, {"base", "ref", "defines"});
    const QString base = wordingOf(compare["base"]);
    if (base.isEmpty()) {
        field["base"].fail(tr("is missing"), tr("Name the revision to compare with."));
    }
    if (base == wordingOf(compare["ref"])) {
        field.fail(tr("compares %1 with itself").arg(base));
    }
    return {base, wordingOf(compare["ref"]), compare["defines"].variables("ON", "OFF")};
}

step::Accuracy accuracyStepOf(const JsonField& field) {
    const JsonField settings = settingsOfKind(field, {"ref", "command", "reference", "tolerance"});
    const JsonField tolerance = settings["tolerance"];
    if (!settings["command"].isPresent() && !settings["reference"].isPresent() &&
        !tolerance.isPresent()) {
        return {.ref = wordingOf(settings["ref"])};
    }
    tolerance.allowOnly({"absolute", "relative"});
    step::Accuracy accuracy{
        .command = programOf(settings["command"]),
        .reference = wordingOf(settings["reference"]),
        .tolerance = {quantityOf(tolerance["absolute"]), quantityOf(tolerance["relative"])}};
    if (settings["ref"].isPresent()) {
        settings["ref"].fail(tr("is not used with a command"), tr("Remove one of the two."));
    }
    if (accuracy.reference.isEmpty()) {
        settings["reference"].fail(tr("is missing"), tr("Name the file with the right numbers."));
    }
    // From 1 up, an output of zeros would pass.
    if (accuracy.tolerance.relative >= 1) {
        tolerance["relative"].fail(tr("must be a fraction below 1"), tr("For 1%, write 0.01."));
    }
    return accuracy;
}

step::Version versionStepOf(const JsonField& field, const Checklist& checklist) {
    step::Version version;
    if (field.value().is_object()) {
        field.allowOnly({"package", "expected"});
        version = {wordingOf(field["package"]), wordingOf(field["expected"])};
    } else {
        version.expected = textOfKind(field);
    }
    if (version.expected.isEmpty() && checklist.version.isEmpty()) {
        field.fail(tr("has no version to expect"),
                   tr("Give the checklist a version, or the check one, such as 2.4.0 or "
                      "${matrix.stable_version}."));
    }
    return version;
}

step::Age ageStepOf(const JsonField& field) {
    const bool isObject = field.value().is_object();
    if (isObject) {
        field.allowOnly({"package", "days"});
    }
    const JsonField given = isObject ? field["days"] : field;
    const double days = given.isPresent() ? quantityOf(given) : step::Age().days;
    if (days != std::floor(days) || days > mostDaysOld) {
        given.fail(tr("must be a whole number of days, up to %1").arg(mostDaysOld));
    }
    return {wordingOf(field["package"]), static_cast<int>(days)};
}

Step stepOfKind(CheckKind kind, const JsonField& item, const Checklist& checklist) {
    const JsonField field = item[nameOf(kind)];
    if (!field.isPresent() || (field.isFlag() && !field.flag())) {
        field.fail(tr("cannot be %1").arg(QString(jsonText(field.value()))),
                   tr("Remove the check, or make it optional."));
    }
    switch (kind) {
    case CheckKind::Install:
        return step::Install{textOfKind(field)};
    case CheckKind::Program:
        return step::Program{programOf(field), item["uses_gpu"].flag()};
    case CheckKind::Tests:
        return testsStepOf(field);
    case CheckKind::Compare:
        return compareStepOf(field);
    case CheckKind::Smoke:
        if (!field.isFlag()) {
            field.fail(tr("must be true"), tr("A script of your own is a “command” check."));
        }
        return step::Smoke{};
    case CheckKind::Accuracy:
        return accuracyStepOf(field);
    case CheckKind::Version:
        return versionStepOf(field, checklist);
    case CheckKind::Age:
        return ageStepOf(field);
    case CheckKind::Libraries:
        return step::Libraries{wordingOf(settingsOfKind(field, {"package"})["package"])};
    case CheckKind::Manual:
        break;
    }
    if (field.isFlag() || wordingOf(field).isEmpty()) {
        field.fail(tr("must say what to do"));
    }
    return step::Manual{scalarOf(field)};
}

CheckKind soleKindOf(const JsonField& item) {
    const QStringList kinds = allNames<CheckKind>();
    item.allowOnly(
        kinds + QStringList{"name", "optional", "once", "only", "except", "timeout", "uses_gpu"});
    QStringList given = item.keys();
    given.removeIf([&kinds](const QString& key) { return !kinds.contains(key); });
    if (given.isEmpty()) {
        item.fail(tr("does not say what to check"), tr("Add one of: %1.").arg(kinds.join(", ")));
    }
    if (given.size() > 1) {
        item.fail(tr("is both “%1” and “%2”").arg(given[0], given[1]),
                  tr("Make a check for each."));
    }
    return static_cast<CheckKind>(kinds.indexOf(given.first()));
}

void requireKnownPlaceholders(const JsonField& field, const Check& check) {
    static const QRegularExpression placeholder(R"(\$\{(device\.[a-z]+|[a-z]{4,})(\.[^{}]+)?\})");
    const QStringList known{"python", "source", "origin", "version", "device.index", "matrix"};
    for (const auto& match : placeholder.globalMatch(QString(jsonText(field.value())))) {
        const QString meant = likelyMeant(match.captured(1), known);
        if (!meant.isEmpty() && meant != match.captured(1)) {
            field.fail(tr("uses %1, which is not a placeholder").arg(match.captured()),
                       tr("Did you mean ${%1}?").arg(meant + match.captured(2)));
        }
        if (meant == "matrix" && check.once) {
            field.fail(tr("uses %1, but is done once for all entries").arg(match.captured()),
                       tr("Turn “once” off."));
        }
    }
}

void requireFittingKeys(const JsonField& item, const Check& check, const Checklist& before) {
    const CheckKind kind = check.kind();
    if (check.once && (readsPackage(check) || kind == CheckKind::Install)) {
        item["once"].fail(tr("cannot be used, as each entry has its own installation"));
    }
    const auto* program = std::get_if<step::Program>(&check.step);
    if (check.once && !check.isManual() &&
        (kind == CheckKind::Smoke || (program != nullptr && program->mustUseGpu) ||
         !check.only.isEmpty() || !check.except.isEmpty())) {
        item["once"].fail(tr("cannot be used, as one run on any machine's CPU says nothing of an "
                             "entry's device or system"));
    }
    for (const char* joint : {"&&", "||", "|"}) {
        if (program != nullptr && program->command.contains(joint)) {
            item["command"].fail(
                tr("has “%1”, but runs without a shell").arg(joint),
                tr("Make it two checks, or write: sh -c \"first %1 second\"").arg(joint));
        }
    }
    if (readsPackage(check) &&
        std::ranges::count(before.checks, CheckKind::Install, &Check::kind) == 0) {
        item[nameOf(kind)].fail(tr("has no install check before it"),
                                tr("Add one, or move it up."));
    }
    if (item["uses_gpu"].isPresent() && kind != CheckKind::Program) {
        item["uses_gpu"].fail(tr("is only for a “command” check"));
    }
    if (item["only"].isList() && check.only.isEmpty()) {
        item["only"].fail(tr("is an empty list"), tr("Give it a value, or remove it."));
    }
    if (check.timeout > 0 && check.isManual()) {
        item["timeout"].fail(tr("is not used by a manual step"));
    }
    if (check.timeout > longestCheckSeconds) {
        item["timeout"].fail(tr("is over a week"), tr("Give it in seconds."));
    }
}

} // namespace

bool readsPackage(const Check& check) {
    const CheckKind kind = check.kind();
    return kind == CheckKind::Version || kind == CheckKind::Age || kind == CheckKind::Libraries;
}

bool isOnceByDefault(const Check& check) {
    return check.isManual() && check.only.isEmpty() && check.except.isEmpty();
}

Check checkFrom(const JsonField& item, const Checklist& before) {
    const CheckKind kind = soleKindOf(item);
    Check check;
    check.name = wordingOf(item["name"]).simplified();
    if (check.name.isEmpty() || check.name.size() > 200) {
        item.fail(tr("needs a name, of up to 200 characters"));
    }
    if (std::ranges::count(before.checks, check.name, &Check::name) > 0) {
        item["name"].fail(tr("is that of an earlier check"), tr("Give each its own."));
    }
    check.step = stepOfKind(kind, item, before);
    check.optional = item["optional"].flag();
    check.only = patternsOf(item["only"]);
    check.except = patternsOf(item["except"]);
    check.timeout = quantityOf(item["timeout"]);
    check.once = item["once"].isPresent() ? item["once"].flag() : isOnceByDefault(check);
    requireFittingKeys(item, check, before);
    requireKnownPlaceholders(item[nameOf(kind)], check);
    return check;
}

} // namespace shakedown::qa
