#include "jobs/vanished_tests.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

bool isGone(const TestResult& before, const Run& head) {
    if (before.status == Status::Skipped) {
        return false;
    }
    if (const TestResult* now = head.test(before.id)) {
        return now->status == Status::Skipped && now->reason != Reason::NotStarted;
    }
    const auto entry = head.entries.constFind(before.id.entry);
    // A program that failed may not have got to its cases, and one may have gained some.
    return entry == head.entries.cend() ||
           (entry->status != Status::Failed && before.id.name != before.id.entry);
}

QStringList configureLinesOf(const RevisionBuild& build) {
    QStringList lines =
        QString(build.configureOutput()).remove(build.settings().checkout).remove('\r').split('\n');
    std::ranges::transform(lines, lines.begin(),
                           [](const QString& line) { return line.trimmed(); });
    return lines;
}

/// Those that speak of tests come first.
QStringList switchingLines(const RevisionBuild& base, const RevisionBuild& head) {
    static const QRegularExpression negative(
        R"(\b(?:not|no|off|without|missing|unavailable|false|cannot)\b|n't|disabl|skip|omit|exclud)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression check(
        R"(^(?:-- (?:Looking for|Performing Test|Check |Detecting)|\$ ))");
    const QStringList before = configureLinesOf(base);
    const QSet<QString> known(before.begin(), before.end());
    QStringList lines = configureLinesOf(head).filter(negative);
    lines.removeIf([&known](const QString& line) { return known.contains(line); });
    std::ranges::stable_sort(lines, {}, [](const QString& line) {
        return std::pair(line.contains(check), !line.contains("test", Qt::CaseInsensitive));
    });
    lines = lines.mid(0, 3);
    for (const auto& [name, on] : head.model().options.asKeyValueRange()) {
        if (lines.size() < 5 && base.model().options.value(name, on) != on) {
            lines << (on ? tr("%1 is ON here, and OFF on the base")
                         : tr("%1 is OFF here, and ON on the base"))
                         .arg(name);
        }
    }
    return lines;
}

} // namespace

std::optional<Cause> vanishedTests(const Run& base, const Run& head, const RevisionBuild& baseBuild,
                                   const RevisionBuild& headBuild) {
    Cause cause{.title = tr("Tests are gone"), .advice = true};
    QStringList names;
    for (const TestResult& before : base.tests) {
        if (isGone(before, head)) {
            cause.tests << before.id;
            names << before.id.name;
        }
    }
    if (names.isEmpty()) {
        return std::nullopt;
    }
    const QStringList lines = switchingLines(baseBuild, headBuild);
    cause.diagnosis = {
        .code = vanishedTestsCode,
        .summary = counted(names.size(), "1 test that the base runs does not run here: %2",
                           "%1 tests that the base runs do not run here: %2")
                       .arg(clipped(names.join(", "), 160)),
        .evidence = lines,
        .remedy =
            lines.isEmpty()
                ? tr("Check that removing, renaming or skipping was meant.")
                : tr("Configuring differs from the base's in that. Check that it was meant.")};
    return cause;
}

} // namespace shakedown
