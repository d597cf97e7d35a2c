#include "checklist/matrix.h"

#include "checklist/check_reading.h"
#include "model/error.h"
#include "model/text.h"

#include <algorithm>

#include <QRegularExpression>
#include <QSet>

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

/// Whether two words differ only in case, by one letter, or by two that are swapped. Versions and
/// short names, as `cpu` and `xpu`, are that near on purpose.
bool isSlipOf(const QString& one, const QString& other) {
    static const QRegularExpression word(R"(\A[A-Za-z]{3,}\z)");
    if (one == other || std::max(one.size(), other.size()) < 4 || !one.contains(word) ||
        !other.contains(word)) {
        return false;
    }
    QString ours = one.toLower();
    QString theirs = other.toLower();
    const qsizetype alike =
        std::ranges::mismatch(std::as_const(ours), std::as_const(theirs)).in1 - ours.cbegin();
    ours.remove(0, alike);
    theirs.remove(0, alike);
    while (!ours.isEmpty() && theirs.endsWith(ours.back())) {
        ours.chop(1);
        theirs.chop(1);
    }
    return (ours.size() <= 1 && theirs.size() <= 1) ||
           (ours.size() == 2 && theirs.size() == 2 && ours[0] == theirs[1] && ours[1] == theirs[0]);
}

/// By field, the values that choose entries: `channel`, and those of each `only`.
QMap<QString, QSet<QString>> selectorsOf(const Checklist& checklist, const QString& channel) {
    QMap<QString, QSet<QString>> selectors{{"channel", {channel}}};
    for (const Check& check : checklist.checks) {
        for (const EntryPattern& pattern : check.only) {
            for (const auto& [field, value] : pattern.asKeyValueRange()) {
                selectors[field] << value;
            }
        }
    }
    selectors.remove("build_name");
    return selectors;
}

/// A slip on either side would leave entries unchecked in a round that passes. Values that entries
/// do have may be alike, as `opencl` and `opengl` are, but no two channels.
void requireNoSlip(const QString& field, const QSet<QString>& selected,
                   const QList<MatrixEntry>& all) {
    QSet<QString> present;
    for (const MatrixEntry& entry : all) {
        present << entry.fields.value(field);
    }
    const QSet<QString> passedOver = present - selected;
    for (const QString& wanted : field == "channel" ? selected : selected - present) {
        for (const QString& value : passedOver) {
            if (isSlipOf(wanted, value)) {
                throw Error::input(
                    {.code = "bad-checklist",
                     .summary =
                         tr("Asking for the %1 “%2” would leave out the entries that have “%3”.")
                             .arg(field, wanted, value),
                     .remedy = tr("Correct the one that is misspelt.")});
            }
        }
    }
}

/// A check of the package would otherwise look at whatever this machine has installed.
void requireInstallFor(const MatrixEntry& entry, const Checklist& checklist) {
    for (const Check& check : checklist.checks) {
        if (check.kind() == CheckKind::Install && check.appliesTo(entry)) {
            return;
        }
        if (readsPackage(check) && check.appliesTo(entry)) {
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
    const QMap<QString, QSet<QString>> selectors = selectorsOf(checklist, channel);
    for (const auto& [field, selected] : selectors.asKeyValueRange()) {
        requireNoSlip(field, selected, all);
    }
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
