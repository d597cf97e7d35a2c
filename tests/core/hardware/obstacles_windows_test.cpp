// In this process a scratch key takes the place of HKEY_LOCAL_MACHINE.
#include "listings.h"
#include "process/files.h"
#include "support/suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <windows.h>

using namespace shakedown;
using namespace shakedown::probe;

class ObstaclesWindowsTest : public QObject {
    Q_OBJECT

    static constexpr const char* adapter =
        R"(SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}\0001)";
    const QByteArray m_scratch =
        "Software\\shakedown-test-" + QByteArray::number(QCoreApplication::applicationPid());
    const QTemporaryDir m_store;
    HKEY m_key = nullptr;

    [[nodiscard]] QByteArray inStore(const QString& name) const {
        return QDir::toNativeSeparators(m_store.filePath(name)).toLocal8Bit();
    }

    void set(const char* key, const char* name, const QByteArray& text) const {
        QCOMPARE(RegSetKeyValueA(m_key, key, name, REG_SZ, text.constData(),
                                 static_cast<DWORD>(text.size() + 1)),
                 ERROR_SUCCESS);
    }

private slots:
    void init() {
        QCOMPARE(RegCreateKeyA(HKEY_CURRENT_USER, m_scratch, &m_key), ERROR_SUCCESS);
        QCOMPARE(RegOverridePredefKey(HKEY_LOCAL_MACHINE, m_key), ERROR_SUCCESS);
        set(adapter, "MatchingDeviceId", R"(PCI\VEN_10DE&DEV_2684)");
        set(adapter, "UserModeDriverName", inStore("nvldumdx.dll"));
    }

    void cleanup() {
        RegOverridePredefKey(HKEY_LOCAL_MACHINE, nullptr);
        RegCloseKey(m_key);
        RegDeleteTreeA(HKEY_CURRENT_USER, m_scratch);
    }

    void aDriverIsRegisteredUnderItsAdapter() {
        writeFile(m_store.filePath("nv-vk64.json"), "{}");
        VERIFY_CONTAINS(obstacleText({"vulkan", {softwareDevice}}),
                        "nv-vk64.json is installed but not registered");
        QCOMPARE(obstacleText({"vulkan", {nvidiaCard}}), "none");
        set(adapter, "VulkanDriverName", inStore("NV-VK64.json"));
        QCOMPARE(obstacleText({"vulkan", {softwareDevice}}), "none");
    }

    void aDriverIsRegisteredUnderKhronos() {
        writeFile(m_store.filePath("nvopencl64.dll"), "");
        VERIFY_CONTAINS(obstacleText({"opencl", {}, Symptom::NoRegisteredDriver}),
                        inStore("nvopencl64.dll") +
                            R"( to HKEY_LOCAL_MACHINE\SOFTWARE\Khronos\OpenCL\Vendors)");
        set(R"(SOFTWARE\Khronos\OpenCL\Vendors)", inStore("nvopencl64.dll"), "0");
        VERIFY_CONTAINS(obstacleText({"opencl"}), "no-device: ");
    }
};

SHAKEDOWN_SUITE(ObstaclesWindowsTest)
#include "obstacles_windows_test.moc"
