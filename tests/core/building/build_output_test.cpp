#include "building/tool_output.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

ToolRun buildThatPrints(const QTemporaryDir& folder, const QString& output) {
    const BuildSettings settings{folder.path(), folder.path(), folder.filePath("build")};
    return runTool(child({"print", output, "exit", "2"}), settings,
                   Transcript(folder.path(), "build.log", {}), [](const Event& /*event*/) {});
}

} // namespace

class BuildOutputTest : public QObject {
    Q_OBJECT

private slots:
    void anErrorThatMsBuildRepeatsIsListedOnceFromTheCheckout() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("src/é.cpp"), {});
        const QString line = QDir::toNativeSeparators(folder.filePath("src/é.cpp")) +
                             "(3,1): error C2143: syntax error [x.vcxproj]\r\n";
        const ToolRun run = buildThatPrints(folder, line + "Build FAILED.\r\n" + line);
        QVERIFY(!run.succeeded);
        QCOMPARE(run.evidence, QStringList{"src/é.cpp:3: C2143: syntax error"});
    }
};

SHAKEDOWN_SUITE(BuildOutputTest)
#include "build_output_test.moc"
