#include "recipe/requirement_section.h"

#include "recipe/fields.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

bool isAmount(NeedKind kind) {
    return kind == NeedKind::Disk || kind == NeedKind::Memory;
}

NeedKind needKindOf(const JsonField& item) {
    QStringList given = allNames<NeedKind>();
    given.removeIf([&item](const QString& key) { return !item[key].isPresent(); });
    if (given.size() != 1) {
        item.fail(tr("must name one thing"),
                  tr("Give it exactly one of: %1.").arg(allNames<NeedKind>().join(", ")));
    }
    return *fromName<NeedKind>(given.first().toStdString());
}

/// A name ends up in an install command, where it must not read as an option or a file.
QString needNameOf(const JsonField& field, NeedKind kind) {
    static const QRegularExpression name(R"(\A\w[\w.+-]*\z)");
    if (const QStringList known = knownNames(kind); !known.isEmpty()) {
        return field.oneOf(known);
    }
    const QString text = kind == NeedKind::Header ? innerPathOf(field) : field.text().trimmed();
    if (kind == NeedKind::Header ? text.isEmpty() : !text.contains(name)) {
        field.fail(tr("cannot be “%1”").arg(field.text()),
                   tr(R"(Give its name alone. A version goes under "version".)"));
    }
    return text;
}

QMap<Installer, QString> packagesOf(const JsonField& field) {
    // apt removes a package whose name ends in a dash.
    static const QRegularExpression names(R"(\A(?:\w[\w.+:=~*-]*(?<!-)(?: |\z))*\z)");
    field.allowOnly({"apt", "pacman", "winget", "conda"});
    QMap<Installer, QString> packages;
    for (const QString& key : field.keys()) {
        const QString text = oneOrMoreTexts(field[key]).join(' ').simplified();
        if (!text.contains(names)) {
            field[key].fail(tr("must hold only names of packages"));
        }
        packages.insert(*fromName<Installer>(key.toStdString()), text);
    }
    return packages;
}

Requirement requirementOf(const JsonField& item) {
    item.allowOnly(allNames<NeedKind>() +
                   QStringList{"version", "when", "optional", "install", "instructions"});
    Requirement need{.kind = needKindOf(item),
                     .version = versionRangeOf(item["version"]),
                     .when = conditionOf(item),
                     .optional = item["optional"].flag(),
                     .packages = packagesOf(item["install"]),
                     .instructions = item["instructions"].text()};
    const JsonField subject = item[nameOf(need.kind)];
    if (isAmount(need.kind)) {
        need.gigabytes = subject.number(0);
        if (need.gigabytes <= 0 || need.gigabytes > 1e6) {
            subject.fail(tr("must be a number of gigabytes, above 0 and up to a million"));
        }
    } else {
        need.name = needNameOf(subject, need.kind);
    }
    if (!need.version.isEmpty() &&
        (isAmount(need.kind) || need.kind == NeedKind::Header || need.kind == NeedKind::Setting)) {
        item["version"].fail(tr("does not go with “%1”").arg(nameOf(need.kind)), tr("Remove it."));
    }
    return need;
}

} // namespace

Condition conditionOf(const JsonField& owner) {
    const JsonField when = owner["when"];
    when.allowOnly({"os", "arch", "api", "type"});
    return {ifPresent(when["os"], &JsonField::choice<Os>), when["arch"].oneOf({"x86_64", "arm64"}),
            ifPresent(when["api"], &JsonField::choice<Api>), when["type"].text().trimmed()};
}

void putCondition(Json& owner, const Condition& when) {
    if (when != Condition()) {
        putIfSet(owner["when"], "os", when.os);
        putIfSet(owner["when"], "arch", when.architecture);
        putIfSet(owner["when"], "api", when.api);
        putIfSet(owner["when"], "type", when.buildType);
    }
}

QList<Requirement> requirementsOf(const JsonField& list) {
    QList<Requirement> all;
    std::ranges::transform(list.items(), std::back_inserter(all), requirementOf);
    return all;
}

Json jsonOf(const Requirement& need) {
    Json item{{nameOf(need.kind), isAmount(need.kind) ? Json(need.gigabytes) : Json(need.name)}};
    putIfSet(item, "version", need.version);
    putCondition(item, need.when);
    putIfSet(item, "optional", need.optional);
    for (const auto& [installer, names] : need.packages.asKeyValueRange()) {
        item["install"][nameOf(installer)] = names;
    }
    putIfSet(item, "instructions", need.instructions);
    return item;
}

} // namespace shakedown
