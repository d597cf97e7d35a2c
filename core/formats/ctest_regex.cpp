#include "formats/ctest_regex.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

QString literal(QChar character) {
    return character.unicode() < 128 ? QRegularExpression::escape(QString(character)) : character;
}

/// Translates the set that opens at `at`, and leaves `at` on its closing bracket. Inside a set a
/// backslash is an ordinary character, and so is a bracket that comes first.
QString translateSet(const QString& pattern, qsizetype& at) {
    QString set = "[";
    if (pattern.mid(++at, 1) == "^") {
        set += pattern[at++];
    }
    for (const qsizetype first = at; at < pattern.size(); ++at) {
        if (pattern[at] == ']' && at > first) {
            return set + "]";
        }
        set += pattern[at] == '-' ? QString("-") : literal(pattern[at]);
    }
    return set;
}

} // namespace

QRegularExpression ctestRegex(const QString& pattern) {
    QString translated;
    for (qsizetype at = 0; at < pattern.size(); ++at) {
        const QChar character = pattern[at];
        if (character == '\\' && at + 1 < pattern.size()) {
            translated += literal(pattern[++at]);
        } else if (character == '[') {
            translated += translateSet(pattern, at);
        } else if (character == '$') {
            translated += "\\z";
        } else {
            translated +=
                QStringView(u"^.|()*+?").contains(character) ? character : literal(character);
        }
    }
    return QRegularExpression(translated, QRegularExpression::DotMatchesEverythingOption);
}

std::optional<QString> firstCTestMatch(const QStringList& patterns, QByteArray output) {
    if (patterns.isEmpty()) {
        return std::nullopt;
    }
    if (!output.isEmpty() && !output.endsWith('\n')) {
        output += '\n';
    }
    const QString bytes = QString::fromLatin1(output.replace("\r\n", "\n"));
    for (const QString& pattern : patterns) {
        const QRegularExpression regex = ctestRegex(QString::fromLatin1(pattern.toUtf8()));
        if (regex.isValid() && regex.match(bytes).hasMatch()) {
            return pattern;
        }
    }
    return std::nullopt;
}

} // namespace shakedown
