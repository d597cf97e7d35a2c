#include "ci/systems/circleci_parameters.h"

#include <algorithm>

namespace shakedown::ci_systems::circleci {
namespace {

const QRegularExpression& tagPattern() {
    static const QRegularExpression tag(
        R"((?<!\\)<<\s*((?:parameters|pipeline|matrix)\.[\w.-]+)\s*>>)");
    return tag;
}

bool isTruthy(const Yaml& value) {
    const bool falseWord = value.isPlain() && (saysNo(value) || value.text() == "0");
    return !value.isNull() && !falseWord && !(value.isScalar() && value.text().isEmpty());
}

/// `<<# name >>text<</ name >>` keeps the text if the value is true, and with `^` if it is not.
QString withSections(const Yaml& scalar, const QString& text, const Parameters& parameters,
                     int depth) {
    static const QRegularExpression section(R"(<<([#^])\s*([\w.-]+)\s*>>(.*?)<</\s*\2\s*>>)",
                                            QRegularExpression::DotMatchesEverythingOption);
    return replacedWithin(text, section, scalar, [&](const QRegularExpressionMatch& match) {
        if (!parameters.contains(match.captured(2)) || depth > deepestReuse) {
            return match.captured();
        }
        const bool kept = isTruthy(parameters[match.captured(2)]) == (match.captured(1) == "#");
        return kept ? withSections(scalar, match.captured(3), parameters, depth + 1) : QString();
    });
}

QString comparable(const Yaml& value) {
    if (value.isPlain() && (saysYes(value) || saysNo(value))) {
        return saysYes(value) ? "true" : "false";
    }
    // An executor is compared by its name.
    return textOrMember(value, "name");
}

} // namespace

Parameters bound(const Yaml& declared, const Yaml& given, const QString& prefix) {
    Parameters parameters;
    for (const auto& [name, declaration] : declared.members()) {
        if (!given.has(name) && !declaration.has("default")) {
            throw(given.line() > 0 ? given : declaration)
                .error(tr("The parameter \"%1\" has no value.").arg(name));
        }
        Yaml value = given.has(name) ? given[name] : declaration["default"];
        if (declaration["type"].text() == "boolean" && (saysYes(value) || saysNo(value))) {
            value = scalarAt(declaration["type"], saysYes(value) ? "true" : "false");
        }
        parameters[prefix + name] = value;
    }
    return parameters;
}

Yaml interpolated(const Yaml& value, const Parameters& parameters, Allowance& allowance) {
    return withScalars(value, allowance, [&](const Yaml& scalar) {
        if (!scalar.text().contains("<<")) {
            return scalar;
        }
        const QRegularExpressionMatch first = tagPattern().match(scalar.text());
        if (first.captured() == scalar.text().trimmed() && parameters.contains(first.captured(1))) {
            return parameters[first.captured(1)];
        }
        const QString text = withSections(scalar, scalar.text(), parameters, 0);
        return scalarAt(scalar, replacedWithin(text, tagPattern(), scalar, [&](const auto& tag) {
                            const auto found = parameters.constFind(tag.captured(1));
                            return found == parameters.constEnd() ? tag.captured() : found->text();
                        }));
    });
}

QStringList tagsIn(const QString& text) {
    QStringList names;
    for (const QRegularExpressionMatch& tag : tagPattern().globalMatch(text)) {
        names << tag.captured(1);
    }
    return names;
}

std::optional<bool> truthOf(const Yaml& statement) {
    if (statement.members().empty()) {
        const bool open =
            !tagsIn(statement.text()).isEmpty() || statement.text().contains("pipeline.");
        return open ? std::nullopt : std::optional(isTruthy(statement));
    }
    const auto& [name, operand] = statement.members().front();
    const std::vector<Yaml> operands = operand.items();
    if (name == "not") {
        const std::optional<bool> truth = truthOf(operand);
        return truth ? std::optional(!*truth) : truth;
    }
    if (name == "and" || name == "or") {
        const bool decisive = name == "or";
        bool open = false;
        for (const Yaml& item : operands) {
            const std::optional<bool> truth = truthOf(item);
            if (truth == decisive) {
                return decisive;
            }
            open = open || !truth;
        }
        return open ? std::nullopt : std::optional(!decisive && !operands.empty());
    }
    if (!tagsIn(textsOf(operand).join(' ') + operand["value"].text()).isEmpty()) {
        return std::nullopt;
    }
    if (name == "equal") {
        return !operands.empty() && std::ranges::all_of(operands, [&](const Yaml& item) {
            return comparable(item) == comparable(operands.front());
        });
    }
    if (name == "matches") {
        // CircleCI reads it as Java does, so it may be valid there and not here.
        const QRegularExpression pattern(
            QRegularExpression::anchoredPattern(operand["pattern"].text()));
        return pattern.isValid() ? std::optional(operand["value"].text().contains(pattern))
                                 : std::nullopt;
    }
    return std::nullopt;
}

} // namespace shakedown::ci_systems::circleci
