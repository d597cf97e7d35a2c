#include "recipe/fields.h"

#include "model/version_range.h"

#include <QDir>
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
    return wordsOf(item["command"]);
}

QStringList wordsOf(const JsonField& field) {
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

double amountOf(const JsonField& field) {
    const double amount = field.number(0);
    if (amount < 0) {
        field.fail(tr("cannot be negative"));
    }
    return amount;
}

Variables textsByName(const JsonField& field) {
    Variables values;
    for (const QString& name : field.keys()) {
        if (values.insert(name, field[name].text())->trimmed().isEmpty()) {
            field[name].fail(tr("is empty"), tr("Give it a value, or remove it."));
        }
    }
    return values;
}

QStringList oneOrMoreTexts(const JsonField& field) {
    return field.isText() ? QStringList(field.text()) : field.texts();
}

bool leadsOutside(const QString& path) {
    static const QRegularExpression outside(R"(\A(?:/|[A-Za-z]:|\.\.(?:/|\z)))");
    return QDir::cleanPath(QString(path).replace('\\', '/')).contains(outside);
}

QString innerPathOf(const JsonField& field) {
    if (leadsOutside(field.text())) {
        field.fail(tr("must be a relative path that stays inside its folder"));
    }
    return QDir::cleanPath(field.text().trimmed().replace('\\', '/'));
}

QString versionRangeOf(const JsonField& field) {
    if (!VersionRange::parse(field.text())) {
        field.fail(tr("cannot be “%1”").arg(field.text()),
                   tr("Write a version such as 3.11, or a range such as >=3.9, <3.13."));
    }
    return field.text().trimmed();
}

} // namespace shakedown
