#include "probe/d3d12_wine.h"
#include "probe_answer.h"
#include "process/files.h"
#include "support/suite.h"
#include "support/wine.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

bool onRealWindows() {
    return onWindows && !underWine();
}

/// Lavapipe or WARP, with its "index" added. An empty object if there is none.
Json softwareDevice(const QString& api, const Variables& variables = {}) {
    Json devices = member(askProbe("list " + api, variables).last, "devices");
    for (std::size_t index = 0; index < devices.size(); ++index) {
        if (textOf(devices[index], "name").contains(QRegularExpression("^llvmpipe|Basic Render"))) {
            devices[index]["index"] = std::to_string(index);
            return devices[index];
        }
    }
    return Json::object();
}

QString directMlFact(const Variables& variables = {}) {
    const Json device = softwareDevice("d3d12", variables);
    for (const Json& fact : member(device, "facts")) {
        if (fact.at(0) == "DirectML") {
            return QString::fromStdString(fact.at(1).get<std::string>());
        }
    }
    return {};
}

#define VERIFY_MATCHES(text, pattern)                                                              \
    QVERIFY2(                                                                                      \
        QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch(),   \
        qPrintable(text))

void addApis() {
    QTest::addColumn<QString>("api");
    QTest::addColumn<QString>("runtime");
    if (!onRealWindows()) { // Which comes with no software Vulkan device.
        QTest::newRow("vulkan") << "vulkan" << R"(Vulkan 1\.\d+\.\d+)";
    }
    if (onWindows) {
        QTest::newRow("d3d12") << "d3d12"
                               << R"(Direct3D 12, feature level 1\d_\d, shader model \d\.\d)";
    }
}

} // namespace

class GraphicsTest : public QObject {
    Q_OBJECT

private slots:
    void aSoftwareDeviceIsListedAsSuch_data() { addApis(); }
    void aSoftwareDeviceIsListedAsSuch() {
        QFETCH(QString, api);
        QFETCH(QString, runtime);
        const Json device = softwareDevice(api);
        QVERIFY2(!device.empty(), "These tests need mesa-vulkan-drivers, and under Wine a display");
        QVERIFY(device.value("software", false));
        VERIFY_MATCHES(textOf(device, "runtime"), runtime);
        QVERIFY(device.value("memory", 0.0) >= 256e6);
        if (onRealWindows()) {
            QCOMPARE(device.value("vendor_id", 0), 0x1414);
            VERIFY_MATCHES(textOf(device, "luid"), "[0-9a-f]{16}");
            return;
        }
        QCOMPARE(device.value("vendor_id", 0), 0x10005); // Mesa, not the vendor that Wine invents.
        VERIFY_CONTAINS(textOf(device, "driver"), "llvmpipe Mesa ");
        VERIFY_MATCHES(textOf(device, "uuid"), "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
        QCOMPARE(textOf(device, "pci"), "");
    }

    void itPassesEveryCheck_data() { addApis(); }
    void itPassesEveryCheck() {
        QFETCH(QString, api);
        const ProbeReply smoke =
            askProbe("smoke " + api + " " + textOf(softwareDevice(api), "index"));
        QVERIFY2(smoke.exitCode == 0, qPrintable(columnsOf(smoke.last, {"detail"})));
        QCOMPARE(columnsOf(smoke.last, {"name", "passed"}),
                 "Open the device|true; Copy both ways|true; Run a kernel|true; Reduce|true; "
                 "Multiply matrices|true; Memory bandwidth|true; Launch latency|true");
    }

    void aBadIndexFails_data() { addApis(); }
    void aBadIndexFails() {
        QFETCH(QString, api);
        const ProbeReply smoke = askProbe("smoke " + api + " 99");
        QCOMPARE(smoke.exitCode, 1);
        QCOMPARE(columnsOf(smoke.last, {"passed", "detail"}), "false|There is no device 99");
    }

    void vulkanValidationFindsNothing() {
        if (onWindows) {
            QSKIP("The layer is installed only for Linux");
        }
        const QTemporaryDir folder;
        writeFile(folder.filePath("vk_layer_settings.txt"),
                  "khronos_validation.report_flags = error,warn,info\n"
                  "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n");
        QProcess probe;
        startProbe(probe, "smoke vulkan " + textOf(softwareDevice("vulkan"), "index"),
                   {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
                    {"VK_LAYER_SETTINGS_PATH", folder.filePath("vk_layer_settings.txt")},
                    {"VK_LAYER_ENABLES",
                     "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
                     "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"}});
        QVERIFY(probe.waitForFinished(-1));
        const QByteArray output = probe.readAllStandardOutput() + probe.readAllStandardError();
        // A layer that is not there finds nothing either.
        VERIFY_CONTAINS(output, "Validation Layer Active");
        VERIFY_CONTAINS(output, "SYNCHRONIZATION_VALIDATION");
        const QStringList findings = QString(output).split('\n').filter(
            QRegularExpression("Validation (Error|Warning)|VUID-"));
        QVERIFY2(findings.isEmpty(), qPrintable(findings.value(0)));
        QCOMPARE(probe.exitStatus(), QProcess::NormalExit);
        QCOMPARE(probe.exitCode(), 0);
    }

    void anApiWithNoDriverSaysWhy() {
        if (onWindows) {
            QSKIP("Under Wine the variables would not reach the loader; see graphics.cmake");
        }
        const Variables none{{"VK_ICD_FILENAMES", "/nonexistent.json"},
                             {"VK_DRIVER_FILES", "/nonexistent.json"}};
        const Json vulkan = askProbe("list vulkan", none).last;
        QCOMPARE(jsonText(member(vulkan, "devices")), "[]");
        VERIFY_CONTAINS(textOf(vulkan, "error"),
                        "no registered driver that works (VK_ERROR_INCOMPATIBLE_DRIVER)");
        QCOMPARE(askProbe("smoke vulkan 0", none).exitCode, 1);

        QCOMPARE(columnsOf(Json::array({askProbe("list d3d12").last}), {"devices", "error"}),
                 "[]|Direct3D 12 exists only on Windows.");
    }

    void winesAdapterIsHardwareOnlyIfItCannotBeSoftware() {
        using probe::DeviceInfo;
        const DeviceInfo lavapipe{.name = "llvmpipe", .software = true, .vendorId = 0x10005};
        const DeviceInfo card{.name = "Card", .vendorId = 0x10de, .deviceId = 0x2330};
        const DeviceInfo invented{.name = "GeForce GTX 470", .vendorId = 0x10de, .deviceId = 0x6cd};
        const auto shown = [](const DeviceInfo& adapter, const std::vector<DeviceInfo>& vulkan) {
            const DeviceInfo real = probe::behindWine(adapter, vulkan);
            return QString::fromStdString(real.name +
                                          (real.software ? ": software" : ": hardware"));
        };
        QCOMPARE(shown(invented, {lavapipe}), "llvmpipe: software");
        QCOMPARE(shown(invented, {card}), "Card: hardware");
        QCOMPARE(shown(invented, {card, lavapipe}), "Card or llvmpipe: software");
        QCOMPARE(shown(invented, {}), "Unidentified device: software");
        QCOMPARE(shown(card, {lavapipe, card}), "Card: hardware");
        QCOMPARE(shown(card, {card, card, lavapipe}), "Card: hardware");
        QCOMPARE(shown(card, {lavapipe}), "llvmpipe: software");
    }

    void directMlIsDescribed() {
        if (!onWindows) {
            QSKIP("DirectML exists only on Windows");
        }
        if (onRealWindows()) { // Its own DirectML is found before any on the PATH.
            VERIFY_MATCHES(directMlFact(), R"((\d+\.){3}\d+, feature level .+)");
            return;
        }
        QCOMPARE(directMlFact(), "not installed");
        QCOMPARE(directMlFact(standIn("directml")), "1.8.2.77, feature level 5.0");
        VERIFY_CONTAINS(directMlFact(standIn("directml", "unsupported")),
                        "unusable on this device: DXGI_ERROR_UNSUPPORTED");
        VERIFY_CONTAINS(directMlFact(standIn("directml", "first-release")),
                        "1.8.2.77, feature level unknown: E_INVALIDARG");
    }

    void compiledKernelsComeFromThePresentSources() {
        for (const QString source : {KERNELS_FOLDER "/smoke.glsl", KERNELS_FOLDER "/smoke.hlsl"}) {
            const QByteArray digest =
                QCryptographicHash::hash(readFile(source), QCryptographicHash::Sha256).toHex();
            QVERIFY2(readFile(source + ".inc").contains(digest),
                     qPrintable("Run the command at the top of " + source));
        }
    }

    void theSpirvIsWhatGlslangMakes() {
        if (QStandardPaths::findExecutable("glslangValidator").isEmpty()) {
            QSKIP("glslangValidator is not installed");
        }
        const QTemporaryDir folder;
        const QString output = folder.filePath("fresh.inc");
        QCOMPARE(QProcess::execute("cmake", {"-DLANGUAGE=glsl", "-DOUTPUT=" + output, "-P",
                                             KERNELS_FOLDER "/compile.cmake"}),
                 0);
        const QStringList fresh = QString(readFile(output)).split('\n');
        const QStringList committed =
            QString(readFile(KERNELS_FOLDER "/smoke.glsl.inc")).split('\n');
        const QString version = fresh.filter("Glslang Version").join(' ');
        QVERIFY(!version.isEmpty());
        if (!committed.contains(version)) {
            QSKIP(
                qPrintable("Another glslang made the committed SPIR-V. This is " + version.mid(3)));
        }
        QCOMPARE(fresh, committed);
    }
};

SHAKEDOWN_SUITE(GraphicsTest)
#include "graphics_test.moc"
