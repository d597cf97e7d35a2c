#include "ci/planning/conditions.h"

#include "ci/planning/syntax.h"
#include "model/glob.h"

namespace shakedown::planning {
namespace {

/// Longer conditions are rare, and each term is a level of recursion.
constexpr qsizetype mostTerms = 64;

Truth truthOf(bool holds) {
    return holds ? Truth::Yes : Truth::No;
}

Truth comparedNumbers(const QString& left, const QString& sign, const QString& right) {
    bool leftIsNumber = false;
    bool rightIsNumber = false;
    const qint64 a = left.toLongLong(&leftIsNumber);
    const qint64 b = right.toLongLong(&rightIsNumber);
    const QHash<QString, bool> results{{"-eq", a == b}, {"-ne", a != b}, {"-lt", a < b},
                                       {"-le", a <= b}, {"-gt", a > b},  {"-ge", a >= b}};
    return leftIsNumber && rightIsNumber && results.contains(sign) ? truthOf(results[sign])
                                                                   : Truth::Unknown;
}

Truth shComparison(const QString& left, const QString& sign, const QString& right, bool patterns) {
    static const QRegularExpression plain(R"(\A[\w -]+\z)");
    if (sign == "=" || sign == "==" || sign == "!=") {
        // Whether the pattern was quoted is no longer known, so both readings must agree.
        const Truth glob = patterns ? matchesGlob(left, right) : truthOf(left == right);
        const Truth same = left == right && glob != Truth::Yes ? Truth::Unknown : glob;
        return sign == "!=" ? opposite(same) : same;
    }
    if (sign == "=~") {
        return plain.match(right).hasMatch() ? truthOf(left.contains(right)) : Truth::Unknown;
    }
    return comparedNumbers(left, sign, right);
}

} // namespace

Truth opposite(Truth truth) {
    using enum Truth;
    return truth == Yes || truth == No ? truthOf(truth == No) : Unknown;
}

Truth both(Truth one, Truth other) {
    using enum Truth;
    if (one == No || other == No) {
        return No;
    }
    return one == Unknown || other == Unknown ? Unknown : std::max(one, other);
}

Truth either(Truth one, Truth other) {
    return opposite(both(opposite(one), opposite(other)));
}

Truth matchesGlob(const QString& text, const QString& pattern) {
    if (pattern == "*") {
        return Truth::Yes;
    }
    if (!isKnown(text + pattern) || pattern.contains('[') || pattern.contains('{') ||
        pattern.count('*') > 3) {
        return Truth::Unknown;
    }
    return truthOf(globRegex(pattern).match(QString(text).replace('\n', ' ')).hasMatch());
}

Truth shTest(const QStringList& terms, bool patterns) {
    if (terms.contains("(") || terms.size() > mostTerms) {
        return Truth::Unknown;
    }
    for (const QString sign : {patterns ? "||" : "-o", patterns ? "&&" : "-a"}) {
        if (const qsizetype at = terms.indexOf(sign); at > 0 && at < terms.size() - 1) {
            return (sign == "||" || sign == "-o" ? either : both)(
                shTest(terms.first(at), patterns), shTest(terms.mid(at + 1), patterns));
        }
    }
    if (terms.size() > 1 && terms.first() == "!") {
        return opposite(shTest(terms.mid(1), patterns));
    }
    if (!isKnown(terms.join(' '))) {
        return Truth::Unknown;
    }
    if (terms.size() == 2 && (terms[0] == "-z" || terms[0] == "-n")) {
        return truthOf(terms[1].isEmpty() == (terms[0] == "-z"));
    }
    if (terms.size() == 3) {
        return shComparison(terms[0], terms[1], terms[2], patterns);
    }
    return terms.size() < 2 ? truthOf(!terms.value(0).isEmpty()) : Truth::Unknown;
}

Truth windowsTest(const QStringList& terms) {
    if (terms.size() > mostTerms) {
        return Truth::Unknown;
    }
    // PowerShell gives the two the same precedence.
    for (qsizetype at = terms.size() - 2; at > 0; --at) {
        if (const QString sign = terms[at].toLower(); sign == "-or" || sign == "-and") {
            return (sign == "-or" ? either : both)(windowsTest(terms.first(at)),
                                                   windowsTest(terms.mid(at + 1)));
        }
    }
    if (terms.size() != 3 || !isKnown(terms.join(' '))) {
        return Truth::Unknown;
    }
    const QString left = terms[0].toLower();
    const QString sign = terms[1].toLower();
    const QString right = terms[2].toLower();
    if (sign == "-like" || sign == "-notlike") {
        return sign == "-like" ? matchesGlob(left, right) : opposite(matchesGlob(left, right));
    }
    // cmd minds case unless it is told not to.
    if (!sign.startsWith('-') && left == right && terms[0] != terms[2]) {
        return Truth::Unknown;
    }
    if (sign == "-eq" || sign == "==" || sign == "equ") {
        return truthOf(left == right);
    }
    return sign == "-ne" || sign == "neq" ? truthOf(left != right) : Truth::Unknown;
}

} // namespace shakedown::planning
