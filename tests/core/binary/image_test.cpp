#include "binary/gpu_code.h"
#include "diagnose/gpu_facts.h"
#include "diagnose/library_doctor.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QRandomGenerator>
#include <QtEndian>

using namespace shakedown;

namespace {

QString standInLibrary() {
    return QCoreApplication::applicationDirPath() + "/cuda-stand-in/" +
           (onWindows ? "nvcuda.dll" : "libcuda.so.1");
}

/// As nvcc lays one out. `kind` is 1 for PTX and 2 for machine code.
QByteArray fatBinaryOf(quint16 kind, quint32 architecture) {
    QByteArray bytes(80, '\0');
    qToLittleEndian<quint64>(0x00100001BA55ED50, bytes.data());
    qToLittleEndian<quint64>(64, bytes.data() + 8);
    qToLittleEndian(kind, bytes.data() + 16);
    qToLittleEndian<quint32>(64, bytes.data() + 20);
    qToLittleEndian(architecture, bytes.data() + 44);
    return bytes;
}

} // namespace

class ImageTest : public QObject {
    Q_OBJECT

private slots:
    void thisSystemsOwnProgramsAreRead() {
        const Image program = readImage(companionProgram("child")).value();
        QVERIFY(program.isProgram);
        QCOMPARE(program.bits, int(sizeof(void*)) * 8);
        QVERIFY(std::ranges::any_of(program.imports, [](const Import& one) {
            return one.library.contains("Qt6Core") && !one.needs.isEmpty();
        }));
        const Image library = readImage(standInLibrary()).value();
        QVERIFY(!library.isProgram);
        QVERIFY(library.exports.contains("cuInit"));
        QVERIFY(!LibraryDoctor({}, {}, {}).examine(child({})));
    }

    void aDriverThatIsNotOnThePathIsNamedAndOffered() {
        if (!onWindows) {
            QSKIP("Only Windows has this program. library_doctor_test builds its own.");
        }
        const QTemporaryDir folder;
        const Command command{folder.filePath("needs_driver.exe")};
        QFile::copy(companionProgram("needs_driver"), command.program);
        // Under a name that no machine has.
        writeFile(command.program, readFile(command.program).replace("nvcuda.dll", "nocuda.dll"));
        writeFile(folder.filePath("sdk/bin/NoCuda.dll"), readFile(standInLibrary()));
        QCOMPARE(capture(command, {}).end.how, ProcessEnd::How::NotStarted);
        const Cause cause = LibraryDoctor({folder.path()}, {}, {}).examine(command).value();
        QCOMPARE(cause.diagnosis.evidence, QStringList("needs_driver.exe → nocuda.dll"));
        Command mended = command;
        mended.environment["PATH"] =
            cause.fixes.at(0).libraryFolders.at(0) + ";" + qEnvironmentVariable("PATH");
        QCOMPARE(capture(mended, {}).end.how, ProcessEnd::How::Exited);
    }

    /// tests/bench/fuzz_images.cpp goes much further, under AddressSanitizer.
    void aFileThatIsCutOrGarbledIsCalledDamaged() {
        const QByteArray whole = readFile(standInLibrary());
        for (qsizetype size = 4; size < 4096; size += 7) {
            QVERIFY(!imageIn(whole.left(size)).value().damage.isEmpty());
        }
        QRandomGenerator random(1);
        int damaged = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            QByteArray bytes = whole;
            for (int change = 0; change < 8; ++change) {
                bytes[random.bounded(4, 1024)] = static_cast<char>(random.bounded(256));
            }
            damaged += imageIn(bytes).value().damage.isEmpty() ? 0 : 1;
        }
        QVERIFY(damaged > 50 && damaged < 1000);
        QVERIFY(!imageIn("#!/bin/sh"));
    }

    void nvccsCodeIsListed() {
        if (findProgram("nvcc").isEmpty()) {
            QSKIP("This needs nvcc");
        }
        const QTemporaryDir folder;
        writeFile(folder.filePath("k.cu"), "__global__ void k(int* p) { *p = 1; }");
        QVERIFY(capture({"nvcc",
                         {"-fatbin", "k.cu", "-gencode=arch=compute_75,code=sm_75",
                          "-gencode=arch=compute_86,code=compute_86"},
                         folder.path()},
                        {})
                    .end.succeeded());
        QStringList code = readGpuCode(folder.filePath("k.fatbin"));
        code.sort();
        QCOMPARE(code, (QStringList{"compute_86", "sm_75"}));
    }

    void machineCodeRunsWithinItsGenerationAndPtxOnAnyLater() {
        QCOMPARE(gpuCodeIn("x" + fatBinaryOf(2, 75) + fatBinaryOf(1, 120) +
                           "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-"),
                 (QStringList{"sm_75", "compute_120", "gfx90a"}));
        QVERIFY(runsOn({"sm_80"}, "sm_86") && runsOn({"compute_75"}, "sm_90") &&
                runsOn({"gfx11-generic"}, "gfx1100"));
        QVERIFY(!runsOn({"sm_75", "compute_120", "sm_100a", "gfx90a"}, "sm_90") &&
                !runsOn({"sm_86"}, "sm_80"));
        QVERIFY(!runsOn({"gfx90a"}, "gfx1100"));
    }

    void aGpuErrorIsHeldAgainstTheDeviceAndTheProgram() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("t"), fatBinaryOf(2, 75));
        const GpuSituation here{
            .devices = {{.api = Api::Cuda, .architecture = "sm_90", .runtime = "CUDA 12.4"}}};
        const GpuProgram program{
            {{.name = "t", .path = folder.filePath("t")}}, folder.path(), "NVIDIA 13.0.88"};
        Cause cause{.diagnosis = {"gpu-no-kernel-image"}};
        confirmGpuCause(cause, here, program);
        QCOMPARE(cause.diagnosis.summary, "t is built for sm_75, and the GPU is sm_90.");
        QCOMPARE(cause.fixes.at(0).defines, (Variables{{"CMAKE_CUDA_ARCHITECTURES", "90"}}));
        cause = {.diagnosis = {"gpu-unavailable"}};
        confirmGpuCause(cause, here, program);
        QCOMPARE(cause.diagnosis.summary,
                 "The program is built with CUDA 13.0, and the driver supports CUDA 12.4 at most.");
        cause = {.diagnosis = {"gpu-unavailable"}};
        confirmGpuCause(cause, {.whyNone = "No driver", .remedy = "Install one"}, program);
        QCOMPARE(cause.diagnosis.evidence << cause.diagnosis.remedy,
                 (QStringList{"On this machine: No driver", "Install one"}));
    }
};

SHAKEDOWN_SUITE(ImageTest)
#include "image_test.moc"
