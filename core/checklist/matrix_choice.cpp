#include "checklist/matrix.h"

#include "model/error.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown::qa {
namespace {

/// What the entries do have, in the fields that the check asks about.
QStringList valuesAskedAbout(const Check& check, const QList<MatrixEntry>& all) {
    QStringList fields;
    for (const EntryPattern& pattern : check.only + check.except) {
        fields += pattern.keys();
    }
    fields.removeDuplicates();
    QStringList lines;
    for (const QString& field : fields.mid(0, 5)) {
        QStringList values;
        for (const MatrixEntry& entry : all) {
            values << (field == "build_name" ? entry.name : entry.fields.value(field));
        }
        values.removeDuplicates();
        values.removeAll(QString());
        lines << (values.isEmpty() ? tr("No entry has “%1”.").arg(clipped(field, 100))
                                   : clipped(field + ": " + values.join(", "), 200));
    }
    return lines;
}

QList<MatrixEntry> entriesOfChannel(const QList<MatrixEntry>& all, const QString& channel) {
    QList<MatrixEntry> chosen;
    QStringList channels;
    for (const MatrixEntry& entry : all) {
        channels << entry.fields.value("channel");
        if (channel.isEmpty() || channels.last() == channel) {
            chosen << entry;
        }
    }
    if (chosen.isEmpty() && !channel.isEmpty()) {
        channels.removeDuplicates();
        channels.removeAll(QString());
        throw Error::input(
            {.code = "bad-matrix",
             .summary = tr("No entry of the matrix has the channel “%1”.").arg(channel),
             .remedy = channels.isEmpty()
                           ? tr("None has a channel, so ask for none.")
                           : tr("Use one of: %1.").arg(clipped(channels.join(", "), 200))});
    }
    return chosen;
}

/// A check of the package would otherwise look at whatever this machine has installed.
void requireInstallFor(const MatrixEntry& entry, const Checklist& checklist) {
    for (const Check& check : checklist.checks) {
        const CheckKind kind = check.kind();
        if (kind == CheckKind::Install && check.appliesTo(entry)) {
            return;
        }
        if ((kind == CheckKind::Version || kind == CheckKind::Age ||
             kind == CheckKind::Libraries) &&
            check.appliesTo(entry)) {
            throw Error::input(
                {.code = "bad-checklist",
                 .summary = tr("The check “%1” applies to the entry “%2”, but no install check "
                               "before it does.")
                                .arg(check.name, entry.name),
                 .remedy = tr("Give both the same “only” and “except”.")});
        }
    }
}

} // namespace

QList<MatrixEntry> chosenEntries(const Checklist& checklist, const QList<MatrixEntry>& all,
                                 const QString& channel) {
    for (const Check& check : checklist.checks) {
        const auto applies = [&check](const MatrixEntry& entry) {
            return check.appliesTo(entry);
        };
        if (!check.optional && std::ranges::none_of(all, applies)) {
            throw Error::input(
                {.code = "bad-checklist",
                 .summary = tr("The required check “%1” applies to no entry.").arg(check.name),
                 .evidence = valuesAskedAbout(check, all),
                 .remedy = tr("Correct its “only” and “except”, or make it optional.")});
        }
    }
    QList<MatrixEntry> chosen = entriesOfChannel(all, channel);
    chosen.removeIf([&checklist](const MatrixEntry& entry) {
        return std::ranges::none_of(
            checklist.checks, [&entry](const Check& check) { return check.appliesTo(entry); });
    });
    if (chosen.isEmpty()) {
        throw Error::input(
            {.code = "bad-checklist",
             .summary = channel.isEmpty()
                            ? tr("No check applies to any entry.")
                            : tr("No check applies to an entry of the channel “%1”.").arg(channel),
             .remedy = tr("Correct the checks' “only” and “except”.")});
    }
    for (const MatrixEntry& entry : chosen) {
        requireInstallFor(entry, checklist);
    }
    return chosen;
}

} // namespace shakedown::qa
