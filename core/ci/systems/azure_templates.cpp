#include "ci/systems/azure_templates.h"

#include <algorithm>

namespace shakedown::ci_systems::azure {
namespace {

struct Context {
    Members names;
    Variables variables;
    int depth = 0; ///< Of templates.
};

/// What is between the braces, if `text` is one `${{ }}` and nothing else.
QString directiveIn(const QString& text) {
    const QString whole = text.trimmed();
    const bool is = whole.startsWith("${{") && whole.endsWith("}}") && whole.count("${{") == 1;
    return is ? whole.mid(3).chopped(2).simplified() : QString();
}

bool isControl(const QString& key) {
    static const QRegularExpression control(R"(^((if|elseif|each) |(else|insert)$))");
    return directiveIn(key).contains(control);
}

Yaml typed(const Yaml& value, const QString& type) {
    if (type == "boolean" && (saysYes(value) || saysNo(value))) {
        return booleanAt(value, saysYes(value));
    }
    if (value.isScalar() && (type == "number" || type == "string")) {
        return scalarAt(value, value.text(), type == "number" ? type : QString());
    }
    return value;
}

class Expansion {
public:
    explicit Expansion(const CiSource& source) : m_source(source) {}

    /// A pipeline or a template.
    Yaml file(const Yaml& root, const Yaml& given, Context context) {
        const Yaml declared = root["parameters"];
        Members parameters = merged(declared, given).members();
        for (const Yaml& parameter : declared.isList() ? declared.items() : std::vector<Yaml>()) {
            const QString name = parameter["name"].text();
            const std::vector<Yaml> allowed = parameter["values"].items();
            const Yaml value = given.has(name)                               ? given[name]
                               : parameter.has("default") || allowed.empty() ? parameter["default"]
                                                                             : allowed.front();
            put(parameters, name, typed(value, parameter["type"].text()));
        }
        context.names = {{"parameters", mapAt(root, parameters)}};
        const Yaml body = expanded(without(root, {"parameters"}), context);
        const Yaml base = body["extends"];
        if (!isLocal(base)) {
            return body;
        }
        addVariables(context, body["variables"]);
        const Yaml rest = fromTemplate(base, context);
        const Yaml variables =
            listAt(body, flattened(listAt(body, {body["variables"], rest["variables"]})));
        return merged(merged(without(body, {"extends"}), rest),
                      mapAt(body, {{"variables", variables}}));
    }

private:
    static bool isLocal(const Yaml& item) {
        const QString path = item["template"].text();
        return !path.isEmpty() && (!path.contains('@') || path.endsWith("@self"));
    }

    static void addVariables(Context& context, const Yaml& section) {
        const Yaml all = variablesSection(section);
        for (const auto& [name, value] : all.members()) {
            context.variables[environmentName(name)] = value.text();
        }
    }

    Yaml fromTemplate(const Yaml& item, Context context) {
        m_allowance.spend(item, ++context.depth);
        QString path = item["template"].text().section('@', 0, 0);
        if (!path.startsWith('/')) {
            path = item.file().section('/', 0, -2) + "/" + path;
        }
        if (!m_files.contains(path)) {
            m_files[path] = includedDocuments(m_source, path, item).back();
        }
        return file(m_files.value(path), item["parameters"], context);
    }

    static Yaml valueOf(const QString& expression, const Yaml& place, const Context& context) {
        const auto variable = [&](const QString& name) -> std::optional<Yaml> {
            const auto found = context.variables.constFind(environmentName(name));
            return found == context.variables.constEnd() ? Yaml() : scalarAt(place, *found);
        };
        const std::optional<Yaml> value = evaluated(expression, {context.names, variable}, place);
        if (!value) {
            throw place.error(tr("Shakedown cannot work out %1").arg(clipped(expression, 120)));
        }
        return *value;
    }

    static QString textWith(const QString& text, const Yaml& place, const Context& context) {
        static const QRegularExpression inner(R"(\$\{\{((?:'[^']*+'|[^'])*?)\}\})");
        return replacedWithin(text, inner, place, [&](const QRegularExpressionMatch& match) {
            return valueOf(match.captured(1), place, context).text();
        });
    }

    Yaml expanded(const Yaml& value, const Context& context) {
        m_allowance.spend(value);
        if (value.isList()) {
            return list(value, context);
        }
        if (value.isMap()) {
            return map(value, context);
        }
        if (!value.text().contains("${{")) {
            return value;
        }
        const QString whole = value.text().trimmed();
        const Yaml result = directiveIn(whole).isEmpty()
                                ? scalarAt(value, textWith(value.text(), value, context))
                                : valueOf(whole.mid(3).chopped(2), value, context);
        return withScalars(result, m_allowance, std::identity());
    }

    /// What a control key gives: its body once, never, or once for each element. `taken` tells
    /// whether a branch of the present `if` has been.
    std::vector<Yaml> controlled(const Yaml::Member& member, const Context& context, bool& taken) {
        const QString directive = directiveIn(member.key);
        const QString word = directive.section(' ', 0, 0);
        std::vector<Yaml> bodies;
        if (word == "each") {
            const Yaml all = valueOf(directive.section(' ', 3), member.value, context);
            std::vector<Yaml> elements = all.isMap() ? std::vector<Yaml>() : all.items();
            for (const auto& [key, value] : all.members()) {
                elements.push_back(mapAt(value, {{"key", scalarAt(value, key)}, {"value", value}}));
            }
            for (const Yaml& element : elements) {
                Context inner = context;
                put(inner.names, directive.section(' ', 1, 1), element);
                bodies.push_back(expanded(member.value, inner));
            }
            return bodies;
        }
        taken = taken && word.startsWith("else");
        if (!taken && (!word.endsWith("if") ||
                       isTrue(valueOf(directive.section(' ', 1), member.value, context)))) {
            taken = true;
            bodies.push_back(expanded(member.value, context));
        }
        return bodies;
    }

    /// What any other key gives: a map of that one member. It is not made within the conditional,
    /// where GCC 12 would destroy the key after its scope if the value throws.
    std::vector<Yaml> plain(const Yaml& owner, const Yaml::Member& member, const Context& context) {
        const QString key = textWith(member.key, member.value, context);
        return {mapAt(owner, {{key, expanded(member.value, context)}})};
    }

    Yaml map(const Yaml& value, Context context) {
        // The other keys can use the variables, wherever those stand.
        Members written = value.members();
        std::ranges::stable_partition(written,
                                      [](const auto& member) { return member.key == "variables"; });
        const bool ofVariables = std::exchange(m_inVariables, false);
        Members members;
        bool taken = false;
        for (const Yaml::Member& member : written) {
            const bool control = isControl(member.key);
            m_inVariables = member.key == "variables" || (ofVariables && control);
            const std::vector<Yaml> parts =
                control ? controlled(member, context, taken) : plain(value, member, context);
            for (const Yaml& part : parts) {
                std::ranges::copy(part.members(), std::back_inserter(members));
                addVariables(context, ofVariables ? part : part["variables"]);
            }
        }
        m_inVariables = ofVariables;
        return mapOfLatest(value, std::move(members));
    }

    Yaml list(const Yaml& value, Context context) {
        const bool ofVariables = m_inVariables;
        std::vector<Yaml> items;
        bool taken = false;
        for (const Yaml& item : value.items()) {
            const auto holdsItems = [](const Yaml::Member& member) {
                return isControl(member.key) && !member.value.isMap();
            };
            std::vector<Yaml> parts;
            if (!item.members().empty() && std::ranges::all_of(item.members(), holdsItems)) {
                for (const Yaml::Member& member : item.members()) {
                    m_inVariables = ofVariables;
                    std::ranges::copy(controlled(member, context, taken),
                                      std::back_inserter(parts));
                }
            } else {
                m_inVariables = false;
                parts = {expanded(item, context)};
            }
            for (const Yaml& part : flattened(listAt(item, parts))) {
                const Yaml added = isLocal(part) ? itemsOfTemplate(part, context) : part;
                std::ranges::copy(added.items(), std::back_inserter(items));
                addVariables(context, ofVariables ? listAt(item, added.items()) : Yaml());
            }
        }
        m_inVariables = ofVariables;
        return listAt(value, std::move(items));
    }

    Yaml itemsOfTemplate(const Yaml& item, const Context& context) {
        m_inVariables = false;
        const Yaml body = fromTemplate(item, context);
        for (const char* key : {"stages", "jobs", "phases", "steps", "variables"}) {
            if (body.has(key)) {
                return body[key];
            }
        }
        throw item.error(tr("The template has no stages, jobs, steps or variables."));
    }

    const CiSource& m_source;
    Allowance m_allowance;
    QHash<QString, Yaml> m_files;
    /// What is being expanded is a `variables` section, where each entry can use those before it.
    bool m_inVariables = false;
};

} // namespace

Yaml expandedPipeline(const CiSource& source, const Yaml& root, const Variables& known) {
    return Expansion(source).file(root, {}, {.variables = known});
}

Yaml variablesSection(const Yaml& section) {
    if (section.isMap()) {
        return section;
    }
    Members members;
    for (const Yaml& item : section.items()) {
        if (item.has("name") && item.has("value")) {
            members.push_back({item["name"].text(), item["value"]});
        } else if (!item.has("group") && !item.has("template")) {
            std::ranges::copy(item.members(), std::back_inserter(members));
        }
    }
    return mapOfLatest(section, std::move(members));
}

} // namespace shakedown::ci_systems::azure
