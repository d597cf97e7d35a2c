#include "support/suite.h"

#include "process/files.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <iostream>

namespace shakedown {
namespace {

QMap<QString, std::function<std::unique_ptr<QObject>()>>& suites() {
    static QMap<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool addSuite(const char* file, const std::function<std::unique_ptr<QObject>()>& create) {
    suites().insert(QFileInfo(file).baseName(), create);
    return true;
}

int runSuite(QStringList arguments) {
    if (!suites().contains(arguments.value(1))) {
        std::cerr << "Name a suite: " << suites().keys().join(' ').toStdString() << '\n';
        return 2;
    }
    // The space and the accent make every test a test of such paths.
    const QTemporaryDir home(QDir::tempPath() + "/shakedown hôme-XXXXXX");
    qputenv("SHAKEDOWN_HOME", home.path().toLocal8Bit());
    writeFile(home.filePath("gitconfig"), "[user]\nname = Test\nemail = test@localhost\n"
                                          "[protocol \"file\"]\nallow = always\n"
                                          "[uploadpack]\nallowFilter = true\n");
    qputenv("GIT_CONFIG_GLOBAL", home.filePath("gitconfig").toLocal8Bit());
    // QtTest on Windows prints to the debugger unless it is told otherwise.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");
    const std::unique_ptr<QObject> suite = suites().value(arguments.takeAt(1))();
    return QTest::qExec(suite.get(), arguments);
}

} // namespace shakedown
