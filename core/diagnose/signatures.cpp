#include "diagnose/signatures.h"

#include "model/text.h"

namespace shakedown {
namespace {

QString filledIn(const QString& text, const QRegularExpressionMatch& match) {
    static const QRegularExpression field(R"((?<!\$)\{(\w+)\})");
    const QStringList groups = match.regularExpression().namedCaptureGroups();
    return substituted(text, field, [&](const QRegularExpressionMatch& one) {
        return groups.contains(one.captured(1)) ? clipped(match.captured(one.captured(1)), 120)
                                                : one.captured();
    });
}

/// A compiler quotes names such as SIGILL, in its message and in the line of source below that.
bool isQuotedByCompiler(const QString& found, const QString& line, const QStringList& before) {
    static const QRegularExpression name(R"(^\w+$)");
    static const QRegularExpression message(
        R"((?::\d+:\d+|\([\d,]+\) ?): (?:fatal )?(?:error|warning|note)\b)");
    static const QRegularExpression aboutTheTool(R"(^(?:MSB|LNK)\d+$|Exception$)");
    return found.contains(name) && !found.contains(aboutTheTool) &&
           (line.contains(message) || before.value(before.size() - 1).contains(message));
}

Sighting sightingOf(const Signature& signature, const QRegularExpressionMatch& match,
                    const QString& line) {
    constexpr qsizetype mostBefore = 200;
    const QString title = signature.title.isEmpty() ? signature.summary : signature.title;
    const qsizetype from = std::max<qsizetype>(match.capturedStart() - mostBefore, 0);
    Cause cause{.title = filledIn(title, match),
                .diagnosis = {signature.code,
                              filledIn(signature.summary, match),
                              {(from > 0 ? "…" : "") + clipped(line.mid(from).trimmed(), 400)},
                              filledIn(signature.remedy, match)},
                .advice = signature.advice};
    if (Fix fix = signature.fix; !fix.title.isEmpty()) {
        fix.title = filledIn(fix.title, match);
        for (Variables* values : {&fix.defines, &fix.environment}) {
            for (QString& value : *values) {
                value = filledIn(value, match);
            }
        }
        cause.fixes << fix;
    }
    return {.cause = cause,
            .library = match.captured("library"),
            .named = cause.title != title,
            .outlivesCase = signature.outlivesCase};
}

} // namespace

Signatures::Signatures(const std::vector<Signature>& signatures) {
    for (const Signature& one : signatures) {
        m_compiled << Compiled{one,
                               QRegularExpression(one.pattern, QRegularExpression::MultilineOption),
                               QRegularExpression(one.after), QRegularExpression(one.unless)};
    }
}

QList<qsizetype> Signatures::candidatesIn(const QString& text) const {
    QList<qsizetype> ranks;
    for (qsizetype rank = 0; rank < m_compiled.size(); ++rank) {
        // A search that gives up on much text may still finish on one line.
        const QRegularExpressionMatch match = m_compiled[rank].pattern.match(text);
        if (match.hasMatch() || !match.isValid()) {
            ranks << rank;
        }
    }
    return ranks;
}

std::optional<Sighting> Signatures::match(const QString& line, const QStringList& before,
                                          const QList<qsizetype>& candidates) const {
    for (const qsizetype rank : candidates) {
        const Compiled& one = m_compiled[rank];
        const QRegularExpressionMatch match = one.pattern.match(line);
        if (!match.hasMatch() || (!one.signature.unless.isEmpty() && line.contains(one.unless)) ||
            (!line.contains(one.after) && before.filter(one.after).isEmpty()) ||
            isQuotedByCompiler(match.captured(), line, before)) {
            continue;
        }
        Sighting sighting = sightingOf(one.signature, match, line);
        sighting.rank = rank;
        return sighting;
    }
    return std::nullopt;
}

bool isAboutLibraries(const QString& code) {
    return code == "missing-library" || code == "wrong-library" || code == "wrong-architecture";
}

} // namespace shakedown
