// Tells apart tests that have one name, by numbering the later ones: "a", "a (2)".
#pragma once

#include <QHash>
#include <QRegularExpression>

namespace shakedown {

class UniqueNames {
public:
    QString take(const QString& name) {
        const int use = ++m_uses[name];
        return use == 1 ? name : name + QString(" (%1)").arg(use);
    }

    static QString withoutNumber(QString name) { return name.remove(number()); }

    /// With `*` for what may be such a number, so that a framework's filter finds every case.
    static QStringList asPatterns(QStringList names) {
        return names.replaceInStrings(number(), "*");
    }

private:
    static const QRegularExpression& number() {
        static const QRegularExpression pattern(R"( \(\d+\)$)");
        return pattern;
    }

    QHash<QString, int> m_uses;
};

} // namespace shakedown
