#include "recipe/fields.h"

#include <QRegularExpression>

namespace shakedown {

void refuseMisspeltPlaceholders(const JsonField& field, const QStringList& texts) {
    static const QRegularExpression placeholder(R"(\$\{([a-z.]{4,})\})");
    const QStringList known{"source", "build", "python", "device.index"};
    for (const auto& match : placeholder.globalMatch(texts.join(' '))) {
        const QString meant = likelyMeant(match.captured(1), known);
        if (!meant.isEmpty() && meant != match.captured(1)) {
            field.fail(tr("uses %1, which is not a placeholder").arg(match.captured()),
                       tr("Did you mean ${%1}?").arg(meant));
        }
    }
}

QStringList commandOf(const JsonField& item) {
    const JsonField field = item["command"];
    QStringList words = field.texts();
    if (words.value(0).isEmpty()) {
        field.fail(tr("must name a program"), tr(R"(Write it as ["program", "argument"].)"));
    }
    // It would get \" for each, and could then pass by comparing the wrong text.
    static const QRegularExpression cmd(R"((^|[/\\])cmd(\.exe)?$)",
                                        QRegularExpression::CaseInsensitiveOption);
    if (words.first().contains(cmd) && words.join(' ').contains('"')) {
        field.fail(tr("has a quote, which cmd.exe cannot take in an argument"),
                   tr("Put the line in a batch file, and name that as the program."));
    }
    refuseMisspeltPlaceholders(field, words);
    return words;
}

} // namespace shakedown
