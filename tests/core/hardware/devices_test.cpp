#include "hardware/devices.h"
#include "hardware/physical_devices.h"
#include "model/platform.h"
#include "process/files.h"
#include "reports/text_report.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

QString smokeText(const QString& target, const Variables& environment = {}) {
    QString text;
    for (const SmokeCheck& check :
         smokeTest(findTarget(target, {}, environment), {}, environment)) {
        text += checkText(check);
    }
    return text;
}

} // namespace

class DevicesTest : public QObject {
    Q_OBJECT

private slots:
    void theCpuPasses() {
        VERIFY_CONTAINS(smokeText("cpu"), "passed Run a kernel");
        QVERIFY(!findTarget("cpu", {}).software);
    }

    void poclPassesAndIsSoftware() {
        if (onWindows) {
            QSKIP("There is no PoCL for Windows to test with");
        }
        const std::vector<Target> openCl =
            listDevices({}).at(static_cast<int>(Api::OpenCl)).targets;
        const auto pocl = std::ranges::find_if(openCl, [](const Target& target) {
            return target.driver.contains("Portable Computing Language");
        });
        QVERIFY2(pocl != openCl.end(), "These tests need pocl-opencl-icd");
        QVERIFY(pocl->software);
        VERIFY_CONTAINS(smokeText(pocl->id), "passed Run a kernel");
    }

    void absentHardwareIsAnErrorThatSaysWhy() {
        QCOMPARE(errorCodeOf([] { findTarget("opencl:99", {}); }), "gpu-unavailable");
        QCOMPARE(errorCodeOf([] { findTarget("abacus", {}); }), "unknown-target");
        const QTemporaryDir noVendors;
        const auto all = listDevices(
            {}, overlaid(standInDriver("no-device"), {{"OCL_ICD_VENDORS", noVendors.path()}}));
        VERIFY_CONTAINS(all.at(static_cast<int>(Api::Cuda)).whyNone, "error 100: no CUDA-capable");
        if (!onWindows) { // There the drivers are in the registry.
            VERIFY_CONTAINS(all.at(static_cast<int>(Api::OpenCl)).whyNone, "no registered driver");
        }
    }

    void aCudaDeviceIsPinnedByItsUuid() {
        const Target second = findTarget("cuda:1", {}, standInDriver());
        QCOMPARE(second.device + ", " + second.driver, "Stand-in 1, CUDA 12.4");
        QCOMPARE(environmentFor(second)["CUDA_VISIBLE_DEVICES"],
                 "GPU-a1a1a1a1-a1a1-a1a1-a1a1-a1a1a1a1a1a1");
        VERIFY_CONTAINS(smokeText("cuda", standInDriver()), "passed Run a kernel");
    }

    void aFaultyDeviceFailsItsChecks() {
        VERIFY_CONTAINS(smokeText("cuda", standInDriver("wrong-result")),
                        "failed Run a kernel: Element 100002");
        VERIFY_CONTAINS(smokeText("cuda", standInDriver("no-launch")),
                        "failed Run a kernel: Element 0");
        VERIFY_CONTAINS(smokeText("cuda", standInDriver("crash")),
                        "failed Run a kernel: The driver did not answer");
    }

    void aDriverThatHangsCostsItsOwnRow() {
        const ApiDevices hung = devicesOf(Api::Cuda, {}, standInDriver("hang"), 1);
        QCOMPARE(hung.cause, "driver-failed");
        VERIFY_CONTAINS(hung.whyNone, "time limit");
    }

    void aVulkanDeviceIsPinnedByItsDriversManifest() {
        const QStringList manifests = QDir("/usr/share/vulkan/icd.d").entryList({"lvp*"});
        if (onWindows || manifests.isEmpty()) {
            QSKIP("This needs lavapipe's manifest");
        }
        const QTemporaryDir folder;
        for (const char* name : {"a.json", "b.json"}) {
            writeFile(folder.filePath(name), readFile("/usr/share/vulkan/icd.d/" + manifests[0]));
        }
        const Variables twins{
            {"VK_DRIVER_FILES", folder.filePath("a.json") + ":" + folder.filePath("b.json")}};
        const Target second = findTarget("vulkan:1", {}, twins);
        QCOMPARE(visibleIndexOf(second), 0);
        QCOMPARE(devicesOf(Api::Vulkan, {}, overlaid(twins, environmentFor(second))).targets.size(),
                 1U);
    }

    void oneCardIsShownOnceAndTwinsTwice() {
        const QString uuid = "0a0a0a0a-1111-2222-3333-444444444444";
        const std::vector<PhysicalDevice> cards = physicalDevices(
            {{.targets =
                  {{.id = "cuda:0",
                    .api = Api::Cuda,
                    .device = "X",
                    .uuid = "GPU-" + uuid,
                    .pci = "0000:01:00.0"},
                   {.id = "cuda:1", .api = Api::Cuda, .device = "X", .pci = "0000:02:00.0"}}},
             {.targets = {{.id = "opencl:0", .api = Api::OpenCl, .device = "P", .software = true},
                          {.id = "opencl:1", .api = Api::OpenCl, .pci = "0000:02:00.0"}}},
             {.targets = {{.id = "vulkan:0", .api = Api::Vulkan, .uuid = uuid}}}});
        QStringList shown;
        for (const PhysicalDevice& card : cards) {
            shown << card.title();
            for (const Target& view : card.views) {
                shown << view.id;
            }
        }
        QCOMPARE(shown.join(' '), "X cuda:0 vulkan:0 X cuda:1 opencl:1 P (software) opencl:0");
    }

    void anApiNameMeansARealDeviceBeforeASoftwareOne() {
        const std::vector<Target> targets{{.id = "opencl:0", .api = Api::OpenCl, .software = true},
                                          {.id = "opencl:1", .api = Api::OpenCl}};
        QCOMPARE(pickTarget(targets, "opencl")->id, "opencl:1");
        QCOMPARE(pickTarget(targets, "opencl:0")->id, "opencl:0");
    }
};

SHAKEDOWN_SUITE(DevicesTest)
#include "devices_test.moc"
