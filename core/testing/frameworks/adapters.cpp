// The list of frameworks, and what their files share.
#include "testing/frameworks/adapter.h"

#include <QFileInfo>

namespace shakedown {

const std::vector<std::pair<Framework, const Adapter*>>& adapters() {
    using enum Framework;
    // QtTest follows the other libraries: programs use its helpers with them.
    static const std::vector<std::pair<Framework, const Adapter*>> all{
        {Pytest, &pytestAdapter()},
        {Cargo, &cargoAdapter()},
        {Bazel, &bazelAdapter()},
        {GoogleTest, &googleTestAdapter()},
        {Catch2, &catch2Adapter()},
        {Doctest, &doctestAdapter()},
        {BoostTest, &boostTestAdapter()},
        {QtTest, &qtTestAdapter()},
        {Tap, &tapAdapter()},
        {JUnit, &jUnitAdapter()}};
    return all;
}

std::optional<QStringList> linesOf(const Captured& answer) {
    if (!answer.end.succeeded()) {
        return std::nullopt;
    }
    return plainText(answer.output).remove('\r').split('\n', Qt::SkipEmptyParts);
}

QString programName(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    return name.endsWith(".exe", Qt::CaseInsensitive) ? name.chopped(4) : name;
}

} // namespace shakedown
