#include "model/dependency.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {

QString summaryOf(const DependencyUse& use) {
    return dotted(
        {use.choice, use.origin == use.choice ? QString() : use.origin, use.identity.left(12),
         use.builtAgainst.isEmpty() ? QString() : tr("built against %1").arg(use.builtAgainst)});
}

QString choiceVariableOf(const QString& dependency) {
    static const QRegularExpression other("[^A-Z0-9]");
    return "SHAKEDOWN_USE_" + dependency.toUpper().replace(other, "_");
}

} // namespace shakedown
