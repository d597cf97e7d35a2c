#include "checklist/wheel_tags.h"

#include "model/text.h"

#include <QMap>
#include <QRegularExpression>
#include <QVersionNumber>

#include <algorithm>

namespace shakedown::qa {
namespace {

/// `py2.py3-none-any` stands for two.
QStringList singleTagsOf(const QStringList& tags) {
    QStringList single;
    for (const QString& tag : tags) {
        const QStringList parts = tag.toLower().split('-');
        for (const QString& python : parts.value(0).split('.')) {
            for (const QString& abi : parts.value(1).split('.')) {
                for (const QString& platform : parts.value(2).split('.')) {
                    single << python + "-" + abi + "-" + platform;
                }
            }
        }
    }
    return single;
}

/// Null unless it is a manylinux tag.
QVersionNumber glibcPromisedBy(const QString& tag) {
    static const QRegularExpression form(R"(-manylinux(?:_(\d+_\d+)|(\d+))_)");
    static const QMap<QString, QString> older{{"1", "2.5"}, {"2010", "2.12"}, {"2014", "2.17"}};
    const QRegularExpressionMatch match = form.match(tag);
    return QVersionNumber::fromString(
        older.value(match.captured(2), match.captured(1).replace('_', '.')));
}

QVersionNumber glibcNeededBy(const WheelBinary& binary) {
    QVersionNumber newest;
    for (const QByteArray& version : binary.versions) {
        if (version.startsWith("GLIBC_")) {
            const QString number = version == "GLIBC_ABI_DT_RELR" ? "2.36" : version.mid(6);
            newest = std::max(newest, QVersionNumber::fromString(number));
        }
    }
    return newest;
}

} // namespace

QStringList wheelTagFaults(const QStringList& tags, const QStringList& supported,
                           const QList<WheelBinary>& binaries) {
    if (tags.isEmpty()) {
        return {tr("Its WHEEL file has no tag.")};
    }
    const QStringList single = singleTagsOf(tags);
    QStringList faults;
    if (std::ranges::none_of(single, [&](const QString& tag) { return supported.contains(tag); })) {
        faults << tr("Its tag %1 does not fit this system, which takes %2.")
                      .arg(tags.join(", "), supported.value(0));
    }
    if (binaries.isEmpty()) {
        return faults;
    }
    const WheelBinary& neediest = *std::ranges::max_element(binaries, {}, glibcNeededBy);
    const QVersionNumber needed = glibcNeededBy(neediest);
    for (const QString& tag : single) {
        if (tag.endsWith("-any")) {
            return faults << tr("Its tag %1 is for any system, but it holds the binary %2.")
                                 .arg(tag, binaries.first().name);
        }
        if (const QVersionNumber promised = glibcPromisedBy(tag);
            !promised.isNull() && needed > promised) {
            return faults << tr("Its tag %1 promises glibc %2, but %3 needs %4.")
                                 .arg(tag, promised.toString(), neediest.name, needed.toString());
        }
    }
    return faults;
}

} // namespace shakedown::qa
