#include "hardware/hooks.h"
#include "hooked_run.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/suite.h"

#include <QRegularExpression>

using namespace shakedown;

namespace {

/// Wine's OpenCL and Vulkan load no Windows layers.
QStringList runnableApis() {
    return onWindows ? QStringList{"cuda"} : QStringList{"cuda", "opencl", "vulkan"};
}

/// With only the software devices, whose names and abilities are known.
Variables softwareDevices() {
    Variables variables = standInToolkit();
    variables["OCL_ICD_VENDORS"] = "pocl.icd";
    variables["VK_LOADER_DRIVERS_SELECT"] = "lvp*";
    variables["XDG_RUNTIME_DIR"] = QDir::tempPath(); // Or Mesa complains.
    variables["VK_LOADER_DEBUG"] = "error";
    return variables;
}

void addApiRows() {
    QTest::addColumn<QString>("api");
    for (const QString& api : runnableApis()) {
        QTest::newRow(qPrintable(api)) << api;
    }
}

QString toolOutput(const QString& program, const QStringList& arguments) {
    return QString::fromUtf8(capture({.program = program, .arguments = arguments}, {}).output);
}

} // namespace

#define NEEDS_LOADERS()                                                                            \
    if (onWindows) {                                                                               \
        QSKIP("This needs PoCL, lavapipe and their loaders");                                      \
    }

class HooksTest : public QObject {
    Q_OBJECT

private slots:
    void theTraceTellsWhatWasDone_data() {
        QTest::addColumn<QString>("api");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("trace");
        const auto add = [](const QStringList& apis, const QString& steps, const QString& trace) {
            for (const QString& api : apis) {
                if (runnableApis().contains(api)) {
                    QTest::newRow(qPrintable(api + " " + steps)) << api << steps << trace;
                }
            }
        };
        const QStringList all = runnableApis();
        add(all, "none", "");
        add(all, "open", "opened 0");
        add(all, "idle", "opened 0");
        add({"cuda", "opencl"}, "refused", "opened 0");
        for (const char* steps : {"work", "many", "threads"}) {
            add(all, steps, "opened 0, work 0");
        }
        add(all, "tick many tick idle tick work tick", "opened 0, work 10, work 30");
        add(all, "work die", "exit 9, opened 0, work 0");
        add(all, "tick again", "opened 0, opened 10, work 10");
        add(all, "again", "opened 0, work 0");
        add({"opencl"}, "kernel tick map", "opened 0, work 0, work 10");
        add({"vulkan"}, "submit2 tick submit2khr", "opened 0, work 0, work 10");
        add({"cuda"},
            "cuLaunchKernelEx_ptsz tick cuGraphLaunch tick cuMemcpyHtoD_v2 tick "
            "cuMemsetD8Async_ptsz",
            "opened 0, work 0, work 10, work 20, work 30");
    }

    void theTraceTellsWhatWasDone() {
        QFETCH(const QString, api);
        QFETCH(const QString, steps);
        HookedRun run(api, softwareDevices());
        QTEST(run.use(steps), "trace");
        QCOMPARE(run.printed, "");
    }

    void linesStayWholeAndNameTheDevice_data() { addApiRows(); }

    void linesStayWholeAndNameTheDevice() {
        QFETCH(const QString, api);
        HookedRun run(api, softwareDevices());
        const QString trace = run.use("devices"); // Its threads write in any order.
        QVERIFY2(trace.startsWith("opened 0") && trace.contains("work 0"),
                 qPrintable(trace + '\n' + run.printed));
        const Variables names{{"opencl", "(pthread|cpu)-.+"}, {"vulkan", R"(llvmpipe \(.+\))"}};
        const QRegularExpression whole("^(opened|work) 0 " + names[api] + "$");
        QCOMPARE(run.lines.filter(whole), run.lines);
        QVERIFY(run.lines.size() <= 10);
    }

    void processesShareATrace_data() { addApiRows(); }

    void processesShareATrace() {
        QFETCH(const QString, api);
        HookedRun run(api, softwareDevices());
        run.use("work tick");
        run.environment["SHAKEDOWN_GPU_CLOCK"] = "";
        QCOMPARE(run.use("open"), "opened 0, work 0, opened 0");
    }

    void aTraceThatCannotBeWrittenChangesNothing_data() { addApiRows(); }

    void aTraceThatCannotBeWrittenChangesNothing() {
        QFETCH(const QString, api);
        HookedRun run(api, softwareDevices());
        for (const QString& trace : {QString(), run.folder.filePath("absent/trace")}) {
            run.environment["SHAKEDOWN_GPU_TRACE"] = trace;
            QCOMPARE(run.use("work"), "");
            QCOMPARE(run.printed, "");
        }
    }

    void aSanitizedProgramIsWatched_data() { addApiRows(); }

    void aSanitizedProgramIsWatched() {
        NEEDS_LOADERS();
        QFETCH(const QString, api);
        HookedRun run(api, softwareDevices());
        run.environment["ASAN_OPTIONS"] = "detect_leaks=0"; // The drivers have leaks of their own.
        QCOMPARE(run.use("threads again", "gpu_user_asan"), "opened 0, work 0, opened 0, work 0");
        QCOMPARE(run.printed, "");
    }

    void withoutADeviceNothingIsOpened() {
        NEEDS_LOADERS();
        const Variables none{{"OCL_ICD_VENDORS", "/absent"}, {"VK_ICD_FILENAMES", "/absent"}};
        QCOMPARE(HookedRun("opencl", none).use("work"), "exit 1");
        QCOMPARE(HookedRun("vulkan", none).use("work"), "exit 1");
    }

    void vulkanValidationStaysOnAndFindsNoFault() {
        NEEDS_LOADERS();
        Variables user = softwareDevices();
        user["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation";
        HookedRun run("vulkan", user);
        QCOMPARE(run.use("idle work submit2 submit2khr"), "opened 0, work 0");
        QCOMPARE(run.printed, "");
        run.use("invalid");
        VERIFY_CONTAINS(run.printed, "VUID-VkSemaphoreCreateInfo-flags");
    }

    void theUsersOpenClLayerStaysOn() {
        NEEDS_LOADERS();
        // A copy of the hook is a layer of its own, which writes each line a second time.
        const HookedRun first("opencl", {{"OPENCL_LAYERS", ""}});
        Variables user = softwareDevices();
        user["OPENCL_LAYERS"] = first.folder.filePath("layer.so");
        QVERIFY(QFile::copy(first.environment["OPENCL_LAYERS"], user["OPENCL_LAYERS"]));
        QCOMPARE(HookedRun("opencl", user).use("work"), "opened 0, opened 0, work 0, work 0");
    }

    void theUsersVulkanFoldersAreKept() {
        const QString variable = onWindows ? "VK_LAYER_PATH" : "XDG_CONFIG_DIRS";
        HookedRun run("vulkan", {{variable, "mine"}});
        QVERIFY(run.environment[variable].startsWith(QString("mine") + QDir::listSeparator()));
        const Variables plain = HookedRun("vulkan", {{variable, ""}}).environment;
        QVERIFY(onWindows ? plain[variable].isEmpty() && plain.contains("VK_ADD_LAYER_PATH")
                          : plain[variable].startsWith("/etc/xdg:"));
    }

    void someApisHaveNoHook() {
        const QTemporaryDir folder;
        for (const char* api : {"cpu", "hip", "d3d12"}) {
            QCOMPARE(hookEnvironment(api, standInToolkit(), folder.path()), Variables());
        }
        const QString unlistable = folder.filePath(QString("a") + QDir::listSeparator() + "b");
        makeFolder(unlistable);
        QCOMPARE(hookEnvironment("vulkan", {}, unlistable), Variables());
    }

    void modulesShareNoCxxRuntimeAndExportOnlyEntryPoints() {
        NEEDS_LOADERS();
        const QDir folder(QCoreApplication::applicationDirPath() + "/../lib/shakedown");
        QStringList exported;
        for (const QFileInfo& module : folder.entryInfoList(QDir::Files, QDir::Name)) {
            const QString needs = toolOutput("objdump", {"-p", module.filePath()});
            QVERIFY2(needs.contains("libc.so"), qPrintable(needs));
            QVERIFY2(!needs.contains(QRegularExpression(R"(c\+\+|gcc_s|san\.so)")),
                     qPrintable(needs));
            exported << toolOutput("nm", {"-Dj", "--defined-only", module.filePath()}).simplified();
        }
        QCOMPARE(exported.join(" "), "InitializeInjection clGetLayerInfo clInitLayer "
                                     "clInitLayerWithProperties "
                                     "vkNegotiateLoaderLayerInterfaceVersion");
    }
};

SHAKEDOWN_SUITE(HooksTest)
#include "hooks_test.moc"
