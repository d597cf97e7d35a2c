#include "d3d12_wine.h"
#include "model/command.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/suite.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLibrary>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

struct Answer {
    int exitCode = -1;
    QString output;
    QJsonDocument json;
};

Answer ask(const QStringList& arguments, const Variables& variables = {},
           const QString& program = companionProgram("shakedown-probe")) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        environment.insert(name, value);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    Answer answer{exited ? process.exitCode() : -1, process.readAll()};
    for (const QString& line : answer.output.split('\n')) {
        if (const auto json = QJsonDocument::fromJson(line.toUtf8()); !json.isNull()) {
            answer.json = json;
        }
    }
    return answer;
}

bool onRealWindows() {
    return onWindows && QLibrary::resolve("ntdll", "wine_get_version") == nullptr;
}

/// Lavapipe or WARP, with its "index" added. Empty if there is none.
QJsonObject softwareDevice(const Answer& listing) {
    const QJsonArray devices = listing.json["devices"].toArray();
    for (int index = 0; index < devices.size(); ++index) {
        QJsonObject device = devices[index].toObject();
        if (device["name"].toString().contains(QRegularExpression("^llvmpipe|Basic Render"))) {
            device["index"] = QString::number(index);
            return device;
        }
    }
    return {};
}

QString factOf(const QJsonObject& device, const QString& name) {
    for (const QJsonValue& fact : device["facts"].toArray()) {
        if (fact[0] == name) {
            return fact[1].toString();
        }
    }
    return {};
}

bool matches(const QJsonValue& text, const QString& pattern) {
    return text.toString().contains(
        QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
}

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
        const Answer listing = ask({"list", api});
        const QJsonObject device = softwareDevice(listing);
        QVERIFY2(!device.isEmpty(), qPrintable("This needs mesa-vulkan-drivers" + listing.output));
        QVERIFY(device["software"].toBool());
        QVERIFY2(matches(device["runtime"], runtime), qPrintable(listing.output));
        QVERIFY(device["memory"].toInteger() >= 256 << 20);
        if (onRealWindows()) {
            QCOMPARE(device["vendor_id"].toInt(), 0x1414);
            QVERIFY(matches(device["luid"], "[0-9a-f]{16}"));
            return;
        }
        QCOMPARE(device["vendor_id"].toInt(), 0x10005); // Mesa, not the vendor that Wine invents.
        VERIFY_CONTAINS(device["driver"].toString(), "llvmpipe Mesa ");
        QVERIFY(matches(device["uuid"], "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));
        QCOMPARE(device["pci"].toString(), "");
    }

    void itPassesEveryCheck_data() { addApis(); }
    void itPassesEveryCheck() {
        QFETCH(QString, api);
        const QString index = softwareDevice(ask({"list", api}))["index"].toString();
        const Answer smoke = ask({"smoke", api, index});
        QVERIFY2(smoke.exitCode == 0, qPrintable(smoke.output));
        QStringList passed;
        for (const QJsonValue& check : smoke.json.array()) {
            passed << (check["passed"].toBool() ? check["name"].toString() : "failed");
        }
        QCOMPARE(passed.join(", "), "Open the device, Copy both ways, Run a kernel, Reduce, "
                                    "Multiply matrices, Memory bandwidth, Launch latency");
    }

    void aBadIndexFails_data() { addApis(); }
    void aBadIndexFails() {
        QFETCH(QString, api);
        const Answer smoke = ask({"smoke", api, "99"});
        QCOMPARE(smoke.exitCode, 1);
        QCOMPARE(smoke.json[0]["passed"], QJsonValue(false));
        VERIFY_CONTAINS(smoke.json[0]["detail"].toString(), "no device 99");
    }

    void vulkanValidationFindsNothing() {
        if (onWindows) {
            QSKIP("The layer is installed only for Linux");
        }
        const QTemporaryDir folder;
        writeFile(folder.filePath("vk_layer_settings.txt"),
                  "khronos_validation.report_flags = error,warn,info\n"
                  "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n");
        const QString index = softwareDevice(ask({"list", "vulkan"}))["index"].toString();
        const Answer smoke =
            ask({"smoke", "vulkan", index},
                {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
                 {"VK_LAYER_SETTINGS_PATH", folder.filePath("vk_layer_settings.txt")},
                 {"VK_LAYER_ENABLES",
                  "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
                  "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"}});
        // A layer that is not there finds nothing either.
        VERIFY_CONTAINS(smoke.output, "Validation Layer Active");
        VERIFY_CONTAINS(smoke.output, "SYNCHRONIZATION_VALIDATION");
        const QStringList findings =
            smoke.output.split('\n').filter(QRegularExpression("Validation (Error|Warning)|VUID-"));
        QVERIFY2(findings.isEmpty(), qPrintable(findings.value(0)));
        QCOMPARE(smoke.exitCode, 0);
    }

    void anApiWithNoDriverSaysWhy() {
        if (onWindows) {
            QSKIP("Under Wine the variables would not reach the loader; see graphics.cmake");
        }
        const Variables none{{"VK_ICD_FILENAMES", "/nonexistent.json"},
                             {"VK_DRIVER_FILES", "/nonexistent.json"}};
        const Answer vulkan = ask({"list", "vulkan"}, none);
        QCOMPARE(vulkan.json["devices"], QJsonValue(QJsonArray()));
        VERIFY_CONTAINS(vulkan.json["error"].toString(),
                        "no registered driver that works (VK_ERROR_INCOMPATIBLE_DRIVER)");
        QCOMPARE(ask({"smoke", "vulkan", "0"}, none).exitCode, 1);

        const Answer d3d12 = ask({"list", "d3d12"});
        QCOMPARE(d3d12.json["devices"], QJsonValue(QJsonArray()));
        QCOMPARE(d3d12.json["error"].toString(), "Direct3D 12 exists only on Windows");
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
        // A library beside the program is found before the system's own.
        const QTemporaryDir folder;
        const QString probe = folder.filePath("shakedown-probe.exe");
        const QString library = folder.filePath("DirectML.dll");
        const auto fact = [&](const QString& fault) {
            return factOf(
                softwareDevice(ask({"list", "d3d12"}, {{"STAND_IN_FAULT", fault}}, probe)),
                "DirectML");
        };
        QVERIFY(QFile::copy(companionProgram("shakedown-probe"), probe));
        if (!onRealWindows()) {
            QCOMPARE(fact({}), "not installed");
        }
        QVERIFY(QFile::copy(
            QCoreApplication::applicationDirPath() + "/directml-stand-in/DirectML.dll", library));
        QCOMPARE(fact({}), "1.8.2.77, feature level 5.0");
        VERIFY_CONTAINS(fact("unsupported"), "unusable on this device: DXGI_ERROR_UNSUPPORTED");
        VERIFY_CONTAINS(fact("first-release"), "1.8.2.77, feature level unknown: E_INVALIDARG");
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
        const Answer compiled =
            ask({"-DLANGUAGE=glsl", "-DOUTPUT=" + output, "-P", KERNELS_FOLDER "/compile.cmake"},
                {}, "cmake");
        QVERIFY2(compiled.exitCode == 0, qPrintable(compiled.output));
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
