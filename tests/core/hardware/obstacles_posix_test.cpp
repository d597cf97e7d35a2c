// Each test lays out a machine's /dev, /sys, /etc and /usr in a folder, with plain files as nodes.
#include "listings.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <sys/stat.h>
#include <unistd.h>

using namespace shakedown;
using namespace shakedown::probe;

namespace {

constexpr uid_t nobody = 65534;
constexpr gid_t nodeGroup = 44; // On Debian, video.

} // namespace

class ObstaclesPosixTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_root;

    void add(const QString& path, const QByteArray& content = {}, mode_t mode = 0666) {
        writeFile(m_root->path() + path, content);
        QCOMPARE(chmod(QFile::encodeName(m_root->path() + path), mode), 0);
    }

    /// Its group may use it, and whoever asks is not in that group or else is its owner.
    void addLocked(const QString& node) {
        add(node, {}, 0060);
        if (geteuid() == 0) {
            QCOMPARE(chown(QFile::encodeName(m_root->path() + node), 0, nodeGroup), 0);
        }
    }

    void addCard(const QString& node, const QByteArray& vendor, const QString& pci) {
        add("/dev/dri/" + node);
        add("/sys/devices/" + pci + "/vendor", vendor + "\n");
        makeFolder(m_root->filePath("sys/class/drm/" + node));
        QVERIFY(QFile::link("../../../devices/" + pci,
                            m_root->filePath("sys/class/drm/" + node + "/device")));
    }

    /// Root may open anything, so it asks as another user.
    QString why(const Listing& listing) {
        const bool dropped = geteuid() == 0 && seteuid(nobody) == 0;
        const QString text = obstacleText(listing, QFile::encodeName(m_root->path()).toStdString());
        if (dropped && seteuid(0) != 0) {
            qFatal("The test cannot become root again");
        }
        return text;
    }

private slots:
    void initTestCase() {
        umask(022);
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
            if (name.contains(
                    QRegularExpression("^(VK|OCL|OPENCL|XDG|GPU|LD)_|_VISIBLE_DEVICES$"))) {
                qunsetenv(qPrintable(name));
            }
        }
    }

    void init() {
        m_root.emplace("/tmp/machine [é]-XXXXXX"); // Another user may have no way into TMPDIR.
        QCOMPARE(chmod(QFile::encodeName(m_root->path()), 0755), 0);
    }

    void aBareMachineHasOnlyTheSymptomToGoBy() {
        for (const char* api : {"cuda", "hip", "opencl", "vulkan", "d3d12"}) {
            VERIFY_CONTAINS(why({api, {}, Symptom::NoLibrary, "Its text"}),
                            "no-driver: Its text. To use");
            VERIFY_CONTAINS(why({api, {}, Symptom::NoRegisteredDriver, "Its text"}),
                            "no-driver: Its text.");
            VERIFY_CONTAINS(why({api, {}, Symptom::NoDevice, "Its text"}),
                            "finds no device (Its text).");
            VERIFY_CONTAINS(why({api, {}, Symptom::DriverError, "Its text"}), "driver-failed: ");
            VERIFY_CONTAINS(why({api}), "no-device: ");
            QCOMPARE(why({api, {softwareDevice}}), "none");
        }
    }

    void aLockedNodeIsNamedWithItsGroup_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<QString>("apis");
        QTest::newRow("control") << "/dev/nvidiactl" << "cuda opencl vulkan";
        QTest::newRow("card") << "/dev/nvidia10" << "cuda opencl vulkan";
        QTest::newRow("unified memory") << "/dev/nvidia-uvm" << "cuda opencl";
        QTest::newRow("display only") << "/dev/nvidia-modeset" << "";
        QTest::newRow("kfd") << "/dev/kfd" << "hip opencl";
        QTest::newRow("render") << "/dev/dri/renderD128" << "hip opencl vulkan";
    }

    void aLockedNodeIsNamedWithItsGroup() {
        QFETCH(QString, node);
        QFETCH(QString, apis);
        add(node);
        VERIFY_CONTAINS(why({"opencl"}), "no-device: ");
        addLocked(node);
        const QFileInfo file(m_root->path() + node);
        const QString group =
            file.group().isEmpty() ? QString::number(file.groupId()) : file.group();
        for (const char* api : {"cuda", "hip", "opencl", "vulkan"}) {
            VERIFY_CONTAINS(
                why({api, {}, Symptom::DriverError, "Its text"}),
                !apis.contains(api)
                    ? "driver-failed: "
                    : "no-permission: You have no permission to use " + node + ", whose group is " +
                          group + " (Its text). Join the group, with `sudo usermod -aG " + group);
            VERIFY_CONTAINS(why({api, {}, Symptom::NoLibrary}), "no-driver: ");
        }
    }

    void joiningAGroupThatHasNoAccessIsNotAdvised() {
        add("/dev/kfd", {}, 0);
        VERIFY_CONTAINS(why({"hip"}),
                        "Ask an administrator for read and write access to /dev/kfd.");
    }

    void aLockedNodeMattersBesideDevicesOnlyIfItsCardIsMissing() {
        addCard("renderD128", "0x8086", "0000:00:02.0");
        addCard("renderD129", "0x1002", "0000:c3:00.0");
        addLocked("/dev/dri/renderD128");
        const DeviceInfo intel{.pci = "0000:00:02.0", .vendorId = intelVendorId};
        const DeviceInfo amd{.pci = "0000:c3:00.0", .vendorId = amdVendorId};
        VERIFY_CONTAINS(why({"vulkan", {softwareDevice}}), "permission to use /dev/dri/renderD128");
        VERIFY_CONTAINS(why({"vulkan", {amd}}), "permission to use /dev/dri/renderD128");
        QCOMPARE(why({"vulkan", {amd, intel}}), "none");
        QCOMPARE(why({"hip", {amd}}), "none");
    }

    void aVariableIsNamedWithItsValue() {
        for (const auto& [api, name] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"cuda", "CUDA_VISIBLE_DEVICES"},
                 {"hip", "HIP_VISIBLE_DEVICES"},
                 {"hip", "ROCR_VISIBLE_DEVICES"},
                 {"hip", "CUDA_VISIBLE_DEVICES"},
                 {"opencl", "OCL_ICD_VENDORS"},
                 {"vulkan", "VK_DRIVER_FILES"},
                 {"vulkan", "VK_ICD_FILENAMES"},
                 {"vulkan", "VK_LOADER_DRIVERS_DISABLE"}}) {
            const ScopedVariable variable(name, "7");
            VERIFY_CONTAINS(
                why({api, {}, Symptom::NoDevice, "Its text"}),
                QString("hidden: Any device is hidden by %1=\"7\" (Its text). Unset or change %1")
                    .arg(name));
            QCOMPARE(why({api, {nvidiaCard, {.vendorId = amdVendorId}}}), "none");
        }
    }

    void anEmptyVariableCountsOnlyWhereTheLoaderHeedsIt() {
        const ScopedVariable ignored("OCL_ICD_VENDORS", "");
        const ScopedVariable heeded("VK_DRIVER_FILES", "");
        VERIFY_CONTAINS(why({"opencl"}), "no-device: ");
        VERIFY_CONTAINS(why({"vulkan"}), "hidden: ");
    }

    void aVariableMattersBesideDevicesOnlyIfACardIsMissing() {
        const ScopedVariable visible("CUDA_VISIBLE_DEVICES", "0");
        const ScopedVariable files("VK_DRIVER_FILES", "/lvp.json");
        add("/dev/nvidia0");
        addCard("renderD128", "0x10de", "0000:3b:00.0");
        QCOMPARE(why({"cuda", {nvidiaCard}}), "none");
        QCOMPARE(why({"vulkan", {softwareDevice}}), "none"); // It has no Vulkan driver anyway.
        add("/dev/nvidia1");
        add("/usr/lib64/libGLX_nvidia.so.0");
        add("/usr/share/vulkan/icd.d/nvidia_icd.json", R"({"library_path": "libGLX_nvidia.so.0"})");
        VERIFY_CONTAINS(why({"cuda", {nvidiaCard}}),
                        "A GPU is hidden by CUDA_VISIBLE_DEVICES=\"0\".");
        VERIFY_CONTAINS(why({"vulkan", {softwareDevice}}), "A GPU is hidden by VK_DRIVER_FILES");
    }

    void anUnregisteredOpenClDriverIsNamedWithTheFileToCreate() {
        const QString library = "/usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1";
        add(library);
        add("/etc/OpenCL/vendors/nvidia.icd.disabled", "libnvidia-opencl.so.1");
        QCOMPARE(why({"opencl", {softwareDevice}}), "none"); // There is no card for it.
        add("/dev/nvidia0");
        QCOMPARE(why({"opencl", {softwareDevice}}),
                 "unregistered: " + library +
                     " is installed but not registered with the loader. Create "
                     "/etc/OpenCL/vendors/nvidia.icd with the one line " +
                     library + ", or reinstall the driver.");
        VERIFY_CONTAINS(why({"opencl", {}, Symptom::NoRegisteredDriver}), "unregistered: ");
        QCOMPARE(why({"opencl", {nvidiaCard}}), "none");
        add("/etc/OpenCL/vendors/any name.icd", "libnvidia-opencl.so.1\n");
        QCOMPARE(why({"opencl", {softwareDevice}}), "none");
    }

    void anUnregisteredVulkanDriverIsNamedWithTheFileToCreate() {
        add("/usr/lib/libvulkan_radeon.so");
        add("/usr/lib/libvulkan_lvp.so");
        VERIFY_CONTAINS(why({"vulkan"}), "unregistered: /usr/lib/libvulkan_lvp.so is installed");
        addCard("renderD128", "0x1002", "0000:c3:00.0");
        VERIFY_CONTAINS(why({"vulkan", {softwareDevice}}),
                        "Create /etc/vulkan/icd.d/radeon_icd.json holding {");
        add("/home/me/radeon.json", R"({"library_path": "/usr/lib/libvulkan_radeon.so"})");
        const ScopedVariable added("VK_ADD_DRIVER_FILES", "/absent:/home/me/radeon.json");
        QCOMPARE(why({"vulkan", {softwareDevice}}), "none");
    }
};

SHAKEDOWN_SUITE(ObstaclesPosixTest)
#include "obstacles_posix_test.moc"
