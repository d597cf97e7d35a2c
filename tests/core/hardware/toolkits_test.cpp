// Gives the probe's kernels to the vendors' real compilers, which need no GPU.
#include "kernels.h"
#include "probe/hip_runtime.h"
#include "process/files.h"
#include "support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace shakedown;
using namespace shakedown::probe;

class ToolkitsTest : public QObject {
    Q_OBJECT

private slots:
    void ptxasAssemblesThePtx() {
        if (QString(PTXAS).isEmpty()) {
            QSKIP("CMake did not find ptxas");
        }
        const QTemporaryDir folder;
        writeFile(folder.filePath("smoke.ptx"), smokePtx);
        QProcess ptxas;
        ptxas.setWorkingDirectory(folder.path());
        ptxas.start(PTXAS, {"--gpu-name=sm_75", "--warning-as-error", "--output-file=smoke.cubin",
                            "smoke.ptx"});
        QVERIFY(ptxas.waitForFinished(-1));
        QVERIFY2(ptxas.exitCode() == 0, ptxas.readAllStandardError());
        for (const QByteArray name : kernelNames) {
            QVERIFY2(readFile(folder.filePath("smoke.cubin")).contains(".text." + name), name);
        }
    }

    void hiprtcCompilesTheHipSource() {
        std::optional<Library> runtime;
        try {
            runtime = loadHipRuntime();
        } catch (const Unusable& absent) {
            QSKIP(absent.what());
        }
        for (const char* target : {"gfx1030", "gfx90a:sramecc+:xnack-"}) {
            const auto code = QByteArray::fromStdString(compileHip(*runtime, smokeHip, target));
            QVERIFY2(code.contains(target), target);
            for (const QByteArray name : kernelNames) {
                QVERIFY2(code.contains(name + ".kd"), name); // The kernel's descriptor.
            }
        }
        QByteArray complaint;
        try {
            compileHip(*runtime, "int x = undeclared;", "gfx1030");
        } catch (const std::runtime_error& failure) {
            complaint = failure.what();
        }
        VERIFY_CONTAINS(complaint, "undeclared identifier");
    }
};

SHAKEDOWN_SUITE(ToolkitsTest)
#include "toolkits_test.moc"
