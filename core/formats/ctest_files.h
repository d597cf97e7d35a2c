// Reads the tests of a build folder from the files that CMake generates for CTest. CTest's own
// listing takes time that grows with the square of their number.
#pragma once

#include <QMap>
#include <QStringList>

#include <optional>
#include <vector>

namespace shakedown {

using TestProperties = QMap<QString, QStringList>;

struct CTestDeclaration {
    QString name;
    QStringList words;     ///< The command.
    QString folder;        ///< Whose test file declares it.
    bool included = false; ///< By a file that the test file includes, as discovered cases are.
    TestProperties properties;
};

/// Empty if the files hold more than declarations: then only CTest can say what they come to.
std::optional<std::vector<CTestDeclaration>> readCTestFiles(const QString& buildFolder,
                                                            const QString& configuration);

} // namespace shakedown
