#include "probe_answer.h"
#include "process/files.h"
#include "support/suite.h"

#include <QLibrary>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

Json devicesOf(const QString& api, const Variables& environment = {}) {
    return askProbe("list " + api, environment).last.at("devices");
}

/// "cause: error remedy", of an API that must list no device.
QByteArray whyNone(const QString& api, const Variables& environment = {}) {
    const Json answer = askProbe("list " + api, environment).last;
    const QString why =
        textOf(answer, "cause") + ": " + textOf(answer, "error") + " " + textOf(answer, "remedy");
    return answer.at("devices").empty() ? why.toUtf8() : "There are devices";
}

} // namespace

class ProbeListingTest : public QObject {
    Q_OBJECT

private slots:
    void everyApiListsDevicesOrSaysWhyNot() {
        const Json all = askProbe("list").last;
        for (const char* api : {"cpu", "cuda", "opencl", "hip"}) {
            VERIFY_CONTAINS(columnsOf(all, {"api"}), api);
        }
        for (const Json& api : all) {
            QVERIFY2(!api.at("devices").empty() ||
                         (api.contains("cause") && textOf(api, "error").endsWith('.') &&
                          textOf(api, "remedy").endsWith('.')),
                     jsonText(api));
        }
    }

    void theCpuIsDescribed() {
        const Json cpu = devicesOf("cpu").at(0);
        QVERIFY(cpu.at("memory").get<std::uint64_t>() > 64U << 20);
        QVERIFY(!textOf(cpu, "architecture").isEmpty());
        if (QSysInfo::buildCpuArchitecture() == "x86_64") {
            VERIFY_CONTAINS(textOf(cpu, "architecture"), "x86-64");
            VERIFY_CONTAINS(jsonText(cpu.at("facts")), "[[\"Instruction sets\",\"sse sse2");
        }
    }

    void cudaDevicesAreDescribed() {
        const Json devices = devicesOf("cuda", standIn("cuda"));
        QCOMPARE(
            columnsOf(devices, {"name", "uuid", "pci", "luid"}),
            "Stand-in 0|GPU-a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0|0000:3b:00.0|0001020304050607; "
            "Stand-in 1|GPU-a1a1a1a1-a1a1-a1a1-a1a1-a1a1a1a1a1a1|0000:3c:00.0|1011121314151617");
        VERIFY_CONTAINS(
            columnsOf(devices, {"driver", "runtime", "architecture", "memory", "vendor_id",
                                "software", "facts"}),
            "CUDA 12.4|CUDA 12.4|sm_90|67108864|4318|false|[[\"Driver version\",\"550.54.15\"]]");
    }

    void hipDevicesAreDescribedInBothLayouts() {
        const auto keys = {"architecture", "pci",    "luid",     "driver",
                           "runtime",      "memory", "vendor_id"};
        QCOMPARE(columnsOf(devicesOf("hip", standIn("hip")), keys),
                 "gfx1100|0000:c3:00.0|b0b0b0b0b0b0b0b0|HIP 7.0.51831|HIP 7.0|67108864|4098; "
                 "gfx90a|0000:c4:00.0|b1b1b1b1b1b1b1b1|HIP 7.0.51831|HIP 7.0|67108864|4098");
        QCOMPARE(columnsOf(devicesOf("hip", standIn("hip5")), {"architecture", "luid", "runtime"}),
                 "gfx1100||HIP 5.7; gfx90a||HIP 5.7");
    }

    void hipIsFoundUnderItsVariables() {
        const QTemporaryDir rocm(QDir::tempPath() + "/rôcm 7-XXXXXX");
        const QString folder = rocm.filePath(onWindows ? "bin/" : "lib/");
        const QFileInfoList files = entriesOf(standInFolder("hip"));
        for (const QFileInfo& file : files) {
            writeFile(folder + file.fileName(), readFile(file.filePath()));
        }
        for (const char* name : {"ROCM_PATH", "HIP_PATH"}) {
            const ProbeReply touch =
                askProbe("touch hip 0", {{name, QDir::toNativeSeparators(rocm.path())}});
            QVERIFY2(touch.exitCode == 0, jsonText(touch.last));
        }
    }

    void aLibraryThatIsThereAndDoesNotLoadIsNotCalledAbsent() {
        const QTemporaryDir folder;
        const QString name = onWindows ? "nvcuda.dll" : "libcuda.so.1";
        writeFile(folder.filePath(name), "damaged");
        const QByteArray why = whyNone("cuda", searching(QDir::toNativeSeparators(folder.path())));
        VERIFY_CONTAINS(why, "driver-failed: ");
        VERIFY_CONTAINS(why, name);
    }

    void openClCardsAreIdentifiedByWhicheverExtensionTheyOffer() {
        if (onWindows) {
            QSKIP("The system's own OpenCL.dll comes before any on PATH");
        }
        const Json devices = devicesOf("opencl", standIn("opencl"));
        QCOMPARE(columnsOf(devices, {"name", "architecture", "pci", "uuid", "luid", "vendor_id"}),
                 "Khronos "
                 "card||0001:ab:02.3|30313233-3435-3637-3839-616263646566|4142434445464748|32902; "
                 "NVIDIA card|sm_120|0000:3b:01.1|||4318; AMD card|gfx90a|0000:c3:00.0|||4098");
        VERIFY_CONTAINS(columnsOf(devices, {"driver", "runtime", "memory", "software"}),
                        "Stand-in 1.0|OpenCL 3.0|8589934592|false");
    }

    void variablesChooseDevices() {
        for (const char* value : {"1", "GPU-a1a1a1a1-a1a1-a1a1-a1a1-a1a1a1a1a1a1", "1,-1,0"}) {
            QCOMPARE(
                columnsOf(devicesOf("cuda", standIn("cuda", {}, {{"CUDA_VISIBLE_DEVICES", value}})),
                          {"name"}),
                "Stand-in 1");
        }
        QCOMPARE(columnsOf(devicesOf("hip", standIn("hip", {}, {{"HIP_VISIBLE_DEVICES", "1,0"}})),
                           {"architecture"}),
                 "gfx90a; gfx1100");
    }

    void aVariableThatHidesEveryDeviceIsNamed() {
        for (const QString api : {"cuda", "hip"}) {
            const QString name = api.toUpper() + "_VISIBLE_DEVICES";
            for (const QString value : {"-1", ""}) {
                const QByteArray why = whyNone(api, standIn(api, {}, {{name, value}}));
                VERIFY_CONTAINS(why,
                                "hidden: Any device is hidden by " + name + "=\"" + value + '"');
                VERIFY_CONTAINS(why, "error 100: no ");
            }
        }
        if (!onWindows) { // There the drivers are in the registry.
            const QTemporaryDir empty;
            VERIFY_CONTAINS(whyNone("opencl", {{"OCL_ICD_VENDORS", empty.path()}}),
                            "hidden: Any device is hidden by OCL_ICD_VENDORS=\"" + empty.path());
        }
    }

    void aDriversOwnErrorIsKept() {
        VERIFY_CONTAINS(
            whyNone("cuda", standIn("cuda", "no-device")),
            "no-device: CUDA finds no device (cuInit failed with error 100: no CUDA-capable");
        VERIFY_CONTAINS(
            whyNone("cuda", standIn("cuda", "mismatch", {{"CUDA_VISIBLE_DEVICES", "0"}})),
            "driver-failed: The CUDA driver failed: cuInit failed with error 803: system has");
    }

    void anAbsentDriverIsNamed() {
        if (QLibrary(onWindows ? "nvcuda" : "libcuda.so.1").load()) {
            QSKIP("This machine has NVIDIA's driver");
        }
        VERIFY_CONTAINS(whyNone("cuda", {{"CUDA_VISIBLE_DEVICES", "-1"}}),
                        "no-driver: No NVIDIA driver is installed (");
    }

    void theRealHipRuntimeSaysThatItHasNoDevice() {
        const QByteArray why = whyNone("hip");
        if (onWindows || QFile::exists("/dev/kfd") || why.startsWith("no-driver")) {
            QSKIP("This needs libamdhip64 and no AMD GPU");
        }
        VERIFY_CONTAINS(
            why, "no-device: HIP finds no device (hipGetDeviceCount failed with error 100: ");
    }
};

SHAKEDOWN_SUITE(ProbeListingTest)
#include "probe_listing_test.moc"
