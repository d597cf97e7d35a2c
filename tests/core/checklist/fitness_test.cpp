#include "checklist/fitness.h"
#include "checklist/package_versions.h"
#include "checklist/wheel_tags.h"
#include "model/error.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

qa::Host labMachine() {
    return {
        .system = "linux",
        .architecture = "x86_64",
        .devices = {{.id = "cuda:0",
                     .api = Api::Cuda,
                     .device = "NVIDIA H100",
                     .driver = "550.54",
                     .runtime = "CUDA 12.4"},
                    {.id = "opencl:0", .api = Api::OpenCl, .device = "pthread", .software = true}},
        .product = "ubuntu",
        .release = "24.04"};
}

/// The device's id, or why there is none. `fields` are such as `os=linux;arch=arm64`.
QString fitOf(const QString& fields) {
    qa::MatrixEntry entry;
    for (const QString& field : fields.split(';', Qt::SkipEmptyParts)) {
        entry.fields.insert(field.section('=', 0, 0), field.section('=', 1));
    }
    try {
        return qa::deviceFor(entry, labMachine()).id;
    } catch (const Error& error) {
        return error.diagnosis().summary;
    }
}

} // namespace

class FitnessTest : public QObject {
    Q_OBJECT

private slots:
    void anEntryGetsADeviceOrTheReason_data() {
        QTest::addColumn<QString>("answer");
        const auto add = [](const char* fields, const char* answer) {
            QTest::newRow(fields) << answer;
        };
        add("os=ubuntu-latest", "cpu");
        add("os=ubuntu-22.04", "and this machine has ubuntu 24.04");
        add("os=Windows", "It needs Windows, and this machine has Linux");
        add("os=darwin", "It needs macOS");
        add("os=solaris", "It needs solaris");
        add("validation_runner=windows.4xlarge", "It needs Windows");
        add("gpu_arch_type=cpu-aarch64", "It needs an arm64 processor");
        add("gpu_arch_type=cuda;gpu_arch_version=12.6", "cuda:0");
        add("desired_cuda=cu118", "cuda:0");
        add("gpu_arch_type=cuda;gpu_arch_version=13.0", "supports only CUDA 12.4");
        add("gpu_arch_type=cuda;driver=>=535, <560", "cuda:0");
        add("gpu_arch_type=cuda;driver=<535", "has driver 550.54, not <535");
        add("gpu_arch_type=cuda;driver=old", "is not a range of versions");
        add("gpu_arch_type=CUDA;gpu_name=*a100*", "does not match");
        add("gpu_arch_type=rocm", "this machine has none");
        add("gpu_arch_type=opencl", "pthread is a software device");
        add("gpu_arch_type=metal", "cannot look for a “metal” device");
        add("driver=550", "has no gpu_arch_type");
    }

    void anEntryGetsADeviceOrTheReason() {
        QFETCH(QString, answer);
        VERIFY_CONTAINS(fitOf(QTest::currentDataTag()), answer);
    }

    void versionsAreEqualAsInPep440() {
        QVERIFY(qa::isExpectedVersion("2.4.0+cu126", "2.4"));
        QVERIFY(qa::isExpectedVersion("1.0rc1", "v1.0.0-RC.1"));
        QVERIFY(qa::isExpectedVersion("1.0.post1", "1.0-1"));
        QVERIFY(!qa::isExpectedVersion("3.10", "3.1"));
        QVERIFY(!qa::isExpectedVersion("2.4.0rc1", "2.4.0"));
        QVERIFY(!qa::isExpectedVersion("2.4.0.dev20261228", "2.4.0"));
        QVERIFY(!qa::isExpectedVersion("2.4.0+cpu", "2.4.0+cu126"));
        QVERIFY(!qa::isExpectedVersion({}, {}));
    }

    void findsTheDayOfANightly() {
        for (const char* version : {"2.14.0.dev20261228+cpu", "1.3+g4be21c9.d20261228",
                                    "2026.12.28", "1.0.dev202612280130"}) {
            QCOMPARE(qa::dateInVersion(version), QDate(2026, 12, 28));
        }
        QVERIFY(qa::dateInVersion("2.4.0").isNull());
        QVERIFY(qa::dateInVersion("1.3+g20261228a").isNull());
    }

    void aWheelsTagMustFitAndBeTrue() {
        const QStringList supported{"cp311-cp311-manylinux_2_28_x86_64", "py3-none-any"};
        const auto faults = [&](const char* tag, const QList<qa::WheelBinary>& binaries) {
            return qa::wheelTagFaults({tag}, supported, binaries).join(' ');
        };
        const char* native = "cp311-cp311-manylinux_2_28_x86_64";
        QCOMPARE(faults("py2.py3-none-any", {}), "");
        QCOMPARE(faults(native, {{"a.so", {"GLIBC_2.3.4", "GLIBCXX_3.4.30"}}}), "");
        VERIFY_CONTAINS(faults(native, {{"a.so", {"GLIBC_2.34"}}}),
                        "promises glibc 2.28, but a.so needs 2.34");
        VERIFY_CONTAINS(faults("cp311-cp311-win_amd64", {}), "does not fit this system");
        VERIFY_CONTAINS(faults("py3-none-any", {{"a.so", {}}}), "holds the binary a.so");
    }
};

SHAKEDOWN_SUITE(FitnessTest)
#include "fitness_test.moc"
