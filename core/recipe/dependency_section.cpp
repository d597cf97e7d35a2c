#include "recipe/dependency_section.h"

#include "recipe/fields.h"
#include "recipe/requirement_section.h"

#include <QRegularExpression>
#include <QUrl>

namespace shakedown {
namespace {

void requirePlainName(const JsonField& field, const QString& name) {
    static const QRegularExpression form(R"(\A[A-Za-z0-9][\w.+-]{0,39}\z)");
    if (!name.contains(form)) {
        field.fail(tr("is not a name"), tr("Use up to 40 letters, digits, dots and dashes."));
    }
}

ChoiceKind choiceKindOf(const JsonField& field) {
    const QMap<QString, ChoiceKind> kinds{
        {"url", field["build"].isPresent() ? ChoiceKind::Source : ChoiceKind::Prebuilt},
        {"system", ChoiceKind::System},
        {"path", ChoiceKind::Folder},
        {"git", ChoiceKind::Source}};
    QStringList given = kinds.keys();
    given.removeIf([&field](const QString& key) { return !field[key].isPresent(); });
    if (given.size() != 1 || (field["system"].isPresent() && !field["system"].flag())) {
        field.fail(tr("must say in one way where it comes from"),
                   tr(R"(Give it exactly one of "url", "path", "git" and "system": true.)"));
    }
    return kinds.value(given.first());
}

QStringList keysFor(ChoiceKind kind, bool byUrl) {
    QStringList keys{"when", "defines", "env", "requires"};
    keys += byUrl ? QStringList{"url", "sha256", "subfolder"} : QStringList();
    if (kind == ChoiceKind::Source) {
        keys += byUrl ? QStringList() : QStringList{"git", "ref", "subfolder", "submodules"};
        return keys + QStringList{"build", "options", "native"};
    }
    return keys << (byUrl ? "file" : (kind == ChoiceKind::System ? "system" : "path"));
}

QString urlOf(const JsonField& field) {
    const QString text = field.text().trimmed();
    const QUrl url(text);
    if (field.isPresent() &&
        !(url.isLocalFile() ||
          (!url.host().isEmpty() && url.scheme().contains(QRegularExpression("^https?$"))))) {
        field.fail(tr("is not a URL"), tr("Start it with https://, http:// or file:///."));
    }
    return text;
}

QString sha256Of(const JsonField& field) {
    static const QRegularExpression form(R"(\A(?:sha-?256[:=])?([0-9a-f]{64})\z)");
    const QRegularExpressionMatch match = form.match(field.text().trimmed().toLower());
    if (field.isPresent() && !match.hasMatch()) {
        field.fail(tr("is not a SHA-256"), tr("It has 64 hexadecimal digits."));
    }
    return match.captured(1);
}

QList<QStringList> buildStepsOf(const JsonField& field) {
    if (field.isText()) {
        std::ignore = field.oneOf({"cmake"});
        return {};
    }
    const std::vector<JsonField> items = field.items();
    if (field.isPresent() && (items.empty() || !items.front().isList())) {
        return {wordsOf(field)};
    }
    QList<QStringList> steps;
    std::ranges::transform(items, std::back_inserter(steps), wordsOf);
    return steps;
}

DependencyChoice choiceOf(const JsonField& field) {
    field.allowOnly(keysFor(ChoiceKind::Source, false) +
                    QStringList{"url", "sha256", "file", "system", "path"});
    const ChoiceKind kind = choiceKindOf(field);
    for (const QString& key : field.keys()) {
        if (!keysFor(kind, field["url"].isPresent()).contains(key)) {
            field[key].fail(tr("does not go with the other keys of this choice"), tr("Remove it."));
        }
    }
    DependencyChoice choice{.kind = kind,
                            .when = conditionOf(field),
                            .url = urlOf(field["url"]),
                            .sha256 = sha256Of(field["sha256"]),
                            .file = innerPathOf(field["file"]),
                            .path = field["path"].text().trimmed(),
                            .git = field["git"].text().trimmed(),
                            .ref = field["ref"].text().trimmed(),
                            .subfolder = innerPathOf(field["subfolder"]),
                            .build = buildStepsOf(field["build"]),
                            .options = field["options"].variables("ON", "OFF"),
                            .native = field["native"].flag(),
                            .submodules =
                                !field["submodules"].isPresent() || field["submodules"].flag(),
                            .defines = field["defines"].variables("ON", "OFF"),
                            .environment = field["env"].variables("1", "0"),
                            .requirements = requirementsOf(field["requires"])};
    for (const char* key : {"path", "git"}) {
        if (field[key].isPresent() && field[key].text().trimmed().isEmpty()) {
            field[key].fail(tr("is empty"));
        }
    }
    if (!choice.build.isEmpty() && !choice.options.isEmpty()) {
        field["options"].fail(tr("goes only with a CMake build"), tr("Put them in the commands."));
    }
    return choice;
}

Dependency dependencyOf(const JsonField& field) {
    field.allowOnly({"use", "when", "after", "defines", "env", "choices"});
    Dependency dependency{.use = oneOrMoreTexts(field["use"]),
                          .when = conditionOf(field),
                          .after = oneOrMoreTexts(field["after"]),
                          .defines = field["defines"].variables("ON", "OFF"),
                          .environment = field["env"].variables("1", "0")};
    for (const QString& name : field["choices"].keys()) {
        const JsonField choice = field["choices"][name];
        requirePlainName(choice, name);
        std::ranges::transform(choice.isList() ? choice.items() : std::vector{choice},
                               std::back_inserter(dependency.choices[name]), choiceOf);
        if (dependency.choices[name].isEmpty()) {
            choice.fail(tr("is empty"));
        }
    }
    return dependency;
}

Json jsonOf(const DependencyChoice& choice) {
    Json json = Json::object();
    putIfSet(json, "system", choice.kind == ChoiceKind::System);
    putCondition(json, choice.when);
    putIfSet(json, "url", choice.url);
    putIfSet(json, "sha256", choice.sha256);
    putIfSet(json, "file", choice.file);
    putIfSet(json, "path", choice.path);
    putIfSet(json, "git", choice.git);
    putIfSet(json, "ref", choice.ref);
    putIfSet(json, "subfolder", choice.subfolder);
    if (choice.kind == ChoiceKind::Source) {
        json["build"] = choice.build.isEmpty() ? Json("cmake") : Json(choice.build);
    }
    putIfSet(json, "options", choice.options);
    putIfSet(json, "native", choice.native);
    putIfSet(json, "submodules", choice.submodules, true);
    putIfSet(json, "defines", choice.defines);
    putIfSet(json, "env", choice.environment);
    for (const Requirement& need : choice.requirements) {
        json["requires"].push_back(shakedown::jsonOf(need));
    }
    return json;
}

} // namespace

QMap<QString, Dependency> dependenciesOf(const JsonField& field) {
    QMap<QString, Dependency> all;
    for (const QString& name : field.keys()) {
        requirePlainName(field[name], name);
        all.insert(name, dependencyOf(field[name]));
    }
    return all;
}

Json jsonOf(const Dependency& dependency) {
    Json json = Json::object();
    if (!dependency.use.isEmpty()) {
        json["use"] = dependency.use.size() == 1 ? Json(dependency.use[0]) : Json(dependency.use);
    }
    putCondition(json, dependency.when);
    putIfSet(json, "after", dependency.after);
    putIfSet(json, "defines", dependency.defines);
    putIfSet(json, "env", dependency.environment);
    for (const auto& [name, variants] : dependency.choices.asKeyValueRange()) {
        Json list = Json::array();
        for (const DependencyChoice& variant : variants) {
            list.push_back(jsonOf(variant));
        }
        json["choices"][name.toStdString()] = list.size() == 1 ? list[0] : list;
    }
    return json;
}

} // namespace shakedown
