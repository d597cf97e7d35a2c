#include "ci/systems/azure_expression.h"

#include <QVersionNumber>

#include <algorithm>

namespace shakedown::ci_systems::azure {
namespace {

using Value = std::optional<Yaml>;

/// The right one is converted to the type of the left. Case never matters.
int compared(const Yaml& left, const Yaml& right) {
    if (left.tag() == "boolean") {
        return int{isTrue(left)} - int{isTrue(right)};
    }
    if (left.tag() == "number") {
        bool valid = true;
        const double other = right.tag() == "boolean" || right.text().isEmpty()
                                 ? double(isTrue(right))
                                 : right.text().toDouble(&valid);
        const double own = left.text().toDouble();
        return !valid || own > other ? 1 : own < other ? -1 : 0;
    }
    if (left.tag() == "version") {
        return QVersionNumber::compare(QVersionNumber::fromString(left.text()),
                                       QVersionNumber::fromString(right.text()));
    }
    if (left.isList() || left.isMap() || right.isList() || right.isMap()) {
        return 1;
    }
    return left.text().compare(right.text(), Qt::CaseInsensitive);
}

std::vector<Yaml> elementsOf(const Yaml& collection) {
    std::vector<Yaml> values = collection.isList() ? collection.items() : std::vector<Yaml>();
    for (const Yaml::Member& member : collection.members()) {
        values.push_back(member.value);
    }
    return values;
}

Yaml memberOf(const Yaml& value, const QString& key) {
    for (const Yaml::Member& member : value.members()) {
        if (member.key.compare(key, Qt::CaseInsensitive) == 0) {
            return member.value;
        }
    }
    bool isIndex = false;
    const size_t index = key.toUInt(&isIndex);
    return value.isList() && isIndex && index < value.items().size() ? value.items()[index]
                                                                     : Yaml();
}

std::optional<bool> tested(const QString& function, const std::vector<Yaml>& arguments,
                           bool failed) {
    const Yaml first = arguments.empty() ? Yaml() : arguments[0];
    const Yaml second = arguments.size() < 2 ? Yaml() : arguments[1];
    const int order = compared(first, second);
    const bool among = arguments.size() > 1 &&
                       std::any_of(arguments.begin() + 1, arguments.end(),
                                   [&](const Yaml& other) { return compared(first, other) == 0; });
    const QHash<QString, bool> results{
        {"always", true},
        {"canceled", false},
        {"contains", first.text().contains(second.text(), Qt::CaseInsensitive)},
        {"containsvalue",
         std::ranges::any_of(elementsOf(first),
                             [&](const Yaml& element) { return compared(second, element) == 0; })},
        {"endswith", first.text().endsWith(second.text(), Qt::CaseInsensitive)},
        {"eq", order == 0},
        {"failed", failed},
        {"ge", order >= 0},
        {"gt", order > 0},
        {"in", among},
        {"le", order <= 0},
        {"lt", order < 0},
        {"ne", order != 0},
        {"not", !isTrue(first)},
        {"notin", !among},
        {"startswith", first.text().startsWith(second.text(), Qt::CaseInsensitive)},
        {"succeeded", !failed},
        {"succeededorfailed", true},
        {"xor", isTrue(first) != isTrue(second)}};
    return results.contains(function) ? std::optional(results[function]) : std::nullopt;
}

Yaml replacedAt(const Yaml& place, const QString& text, const QString& old, const QString& with) {
    const QRegularExpression pattern(QRegularExpression::escape(old));
    return scalarAt(place, replacedWithin(text, pattern, place, [&](const auto&) { return with; }));
}

Value computed(const QString& function, std::vector<Yaml> arguments, const Yaml& place) {
    arguments.resize(std::max<size_t>(arguments.size(), 3));
    const QString first = arguments[0].text();
    if (function == "coalesce") {
        const auto found = std::ranges::find_if(arguments, [](const Yaml& value) {
            return !value.isNull() && !(value.isScalar() && value.text().isEmpty());
        });
        return found == arguments.end() ? Yaml() : *found;
    }
    if (function == "iif") {
        return arguments[isTrue(arguments[0]) ? 1 : 2];
    }
    if (function == "length") {
        const qsizetype length = first.size() + std::ssize(elementsOf(arguments[0]));
        return scalarAt(place, QString::number(length), "number");
    }
    if (function == "split") {
        std::vector<Yaml> parts;
        for (const QString& part : first.split(arguments[1].text())) {
            parts.push_back(scalarAt(place, part));
        }
        return listAt(place, parts);
    }
    if (function == "format") {
        static const QRegularExpression slot(R"(\{\{|\}\}|\{(\d+)\})");
        return scalarAt(place, replacedWithin(first, slot, place, [&](const auto& match) {
                            const size_t index = match.captured(1).toUInt() + size_t{1};
                            return match.captured(1).isEmpty() ? match.captured().left(1)
                                   : index < arguments.size()  ? arguments[index].text()
                                                               : QString();
                        }));
    }
    if (function == "replace") {
        return replacedAt(place, first, arguments[1].text(), arguments[2].text());
    }
    if (function == "join") {
        // Not joined directly, as a long separator could make a text of any size.
        const QChar gap = QChar::Null;
        return replacedAt(place, textsOf(arguments[1]).join(gap), gap, first);
    }
    const QHash<QString, QString> texts{
        {"lower", first.toLower()}, {"trim", first.trimmed()}, {"upper", first.toUpper()}};
    return texts.contains(function) ? Value(scalarAt(place, texts[function])) : std::nullopt;
}

class Evaluation {
public:
    Evaluation(const QString& text, const Scope& scope, const Yaml& place)
        : m_text(text), m_scope(scope), m_place(place) {
        static const QRegularExpression token(R"('(?:[^']|'')*+'|-?\d[\d.]*|[A-Za-z_][\w-]*|\S)");
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            m_tokens << match.captured();
        }
    }

    Value whole() {
        Value result = value(0);
        expect({});
        return result;
    }

private:
    [[noreturn]] void refuse() const {
        throw m_place.error(
            tr("This expression cannot be read: %1").arg(clipped(m_text.trimmed(), 120)));
    }

    bool accept(const QString& token) {
        const bool there = m_tokens.value(m_next) == token;
        m_next += there ? 1 : 0;
        return there;
    }

    void expect(const QString& token) {
        if (!accept(token)) {
            refuse();
        }
    }

    Value value(int depth) {
        const QString token = m_tokens.value(m_next++);
        if (token.isEmpty() || depth > deepestYaml) {
            refuse();
        }
        if (token.size() > 1 && token.startsWith('\'')) {
            return scalarAt(m_place, token.mid(1).chopped(1).replace("''", "'"));
        }
        if (token[0].isDigit() || (token.size() > 1 && token.startsWith('-'))) {
            return scalarAt(m_place, token, token.count('.') > 1 ? "version" : "number");
        }
        if (!token[0].isLetter() && token[0] != '_') {
            refuse();
        }
        const QString name = token.toLower();
        if (name == "true" || name == "false" || name == "null") {
            return name == "null" ? Yaml() : booleanAt(m_place, name == "true");
        }
        const Yaml names = mapAt(m_place, m_scope.names);
        const bool variables = name == "variables" && !names.has(token);
        Value result = accept("(")        ? call(name, depth)
                       : names.has(token) ? Value(names[token])
                                          : Value();
        for (bool first = true; m_tokens.value(m_next) == "." || m_tokens.value(m_next) == "[";
             first = false) {
            const Value key = index(depth);
            if (key && first && variables) {
                result = m_scope.variable(key->text());
            } else {
                const bool known = key && result && key->text() != "*";
                result = known ? Value(memberOf(*result, key->text())) : Value();
            }
        }
        return result;
    }

    Value index(int depth) {
        if (accept(".")) {
            return scalarAt(m_place, m_tokens.value(m_next++));
        }
        expect("[");
        Value key = value(depth + 1);
        expect("]");
        return key;
    }

    Value call(const QString& function, int depth) {
        std::vector<Yaml> known;
        bool open = false;
        for (bool first = true; !accept(")"); first = false) {
            if (!first) {
                expect(",");
            }
            if (const Value argument = value(depth + 1)) {
                known.push_back(*argument);
            } else {
                open = true;
            }
        }
        if (function == "and" || function == "or") {
            const bool decisive = function == "or";
            const bool decided = std::ranges::find(known, decisive, isTrue) != known.end();
            return open && !decided ? Value() : booleanAt(m_place, decided == decisive);
        }
        if (open) {
            return std::nullopt;
        }
        const std::optional<bool> truth = tested(function, known, m_scope.failed);
        return truth ? booleanAt(m_place, *truth) : computed(function, known, m_place);
    }

    QString m_text;
    const Scope& m_scope;
    Yaml m_place;
    QStringList m_tokens;
    qsizetype m_next = 0;
};

} // namespace

Yaml booleanAt(const Yaml& place, bool value) {
    return scalarAt(place, value ? "True" : "False", "boolean");
}

bool isTrue(const Yaml& value) {
    if (value.tag() == "boolean") {
        return saysYes(value);
    }
    if (value.tag() == "number") {
        return value.text().toDouble() != 0;
    }
    return value.isScalar() ? !value.text().isEmpty() : !value.isNull();
}

std::optional<Yaml> evaluated(const QString& expression, const Scope& scope, const Yaml& place) {
    return Evaluation(expression, scope, place).whole();
}

QString environmentName(const QString& name) {
    return name.toUpper().replace('.', '_').replace(' ', '_');
}

} // namespace shakedown::ci_systems::azure
