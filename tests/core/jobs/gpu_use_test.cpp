// Whether a run's tests used the GPU, on PoCL and lavapipe.
#include "hardware/devices.h"
#include "jobs/project.h"
#include "model/verdict.h"
#include "process/programs.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "testing/test_history.h"

using namespace shakedown;

namespace {

/// "a=work-submitted b=opened-only", with a star for what covers a whole program.
QString usesIn(const Run& run) {
    QStringList uses;
    for (const TestResult& test : run.tests) {
        uses << test.id.name + "=" + (test.gpu ? nameOf(*test.gpu) : "") +
                    (test.gpuOfProgram ? "*" : "");
    }
    uses.sort();
    return uses.join(' ');
}

QString gpuCases(const QString& name, const QString& filter) {
    return QString("add_test(NAME %1 COMMAND \"%2\" --gtest_filter=%3)\n")
        .arg(name, companionProgram("gpu_cases"), filter);
}

/// Also on a machine that has a real GPU.
QString softwareDevice(Api api) {
    const std::vector<Target> targets = devicesOf(api, {}).targets;
    const auto found = std::ranges::find(targets, true, &Target::software);
    return found == targets.end() ? "these-tests-need-pocl-and-lavapipe" : found->id;
}

} // namespace

class GpuUseTest : public QObject {
    Q_OBJECT

private slots:
    void eachTestShowsWhatItDid_data() {
        QTest::addColumn<QString>("target");
        QTest::newRow("opencl") << softwareDevice(Api::OpenCl);
        QTest::newRow("vulkan") << softwareDevice(Api::Vulkan);
    }

    void eachTestShowsWhatItDid() {
        QFETCH(const QString, target);
        const QString api = QTest::currentDataTag();
        const Scratch repository(project(gpuTest("a", api, "work") + gpuTest("b", api, "open") +
                                         gpuTest("c", api, "none") + gpuCases("unit", "Device.*")));
        const Run run = repository.run({.target = target});
        QCOMPARE(run.verdict, Verdict::Passed);
        QCOMPARE(usesIn(run), "Device.After=not-observed Device.Before=not-observed "
                              "Device.Opens=opened-only Device.Works=work-submitted "
                              "Device.WorksThenSkips=work-submitted a=work-submitted "
                              "b=opened-only c=not-observed");
        VERIFY_CONTAINS(headlineOf(run).detail, "2 of the passes submitted work to the device");
        VERIFY_CONTAINS(headlineOf(run).detail, "software");
        VERIFY_CONTAINS(runJson(run, {}), R"("gpu": "opened-only")");
        VERIFY_CONTAINS(junitReport(run, {}), R"(<property name="software" value="true"/>)");
    }

    void casesAreToldApartHoweverFastTheyFollow() {
        const Run run = Scratch(project(gpuCases("unit", "Many/*")))
                            .run({.target = softwareDevice(Api::OpenCl)});
        QCOMPARE(run.totals.passed, 400);
        for (const TestResult& test : run.tests) {
            const bool odd = test.id.name.section('/', -1).toInt() % 2 == 1;
            QCOMPARE(test.gpu, odd ? GpuUse::OpenedOnly : GpuUse::NotObserved);
        }
    }

    void casesThatShareAProcessAreToldApart() {
        QString body;
        for (const QString name : {"Device.Before", "Device.Works", "Device.After"}) {
            body += gpuCases(name, name) + "set_tests_properties(" + name +
                    " PROPERTIES SKIP_REGULAR_EXPRESSION [=[\\[  SKIPPED \\]]=])\n";
        }
        const Run run = Scratch(project(body)).run({.target = softwareDevice(Api::OpenCl)});
        QCOMPARE(run.sharedEntries, 3);
        QCOMPARE(
            usesIn(run),
            "Device.After=not-observed Device.Before=not-observed Device.Works=work-submitted");
    }

    void pytestCasesAreToldApartAndThoseOfTapAreNot() {
        const QString work = companionProgram("gpu_user") + " opencl work";
        const Scratch repository(
            Files{{"test_a.py", QString("import os\ndef test_gpu(): assert os.system('%1') == 0\n"
                                        "def test_host(): pass\n")
                                    .arg(work)},
                  {"tap.sh", work + "\necho 1..1\necho ok 1 - one\n"},
                  {"shakedown.json", R"({"tests": [
                      {"name": "py", "command": ["/usr/bin/python3", "-m", "pytest"]},
                      {"name": "tap", "command": ["sh", "tap.sh"], "framework": "tap"}]})"}});
        QCOMPARE(usesIn(repository.run({.target = softwareDevice(Api::OpenCl)})),
                 "one=work-submitted* test_a.py::test_gpu=work-submitted "
                 "test_a.py::test_host=not-observed");
    }

    void aRunWithoutWorkIsNotAPass() {
        const QString target = softwareDevice(Api::OpenCl);
        const Scratch repository(project(gpuTest("opens", "opencl", "open") +
                                         gpuTest("other", "vulkan", "work") +
                                         gpuCases("unit", "Device.WorksThenSkips")));
        const Run run = repository.run({.target = target});
        QCOMPARE(outline(run), "error/gpu-not-exercised: Device.WorksThenSkips=skipped/requested "
                               "opens=passed other=passed");
        QVERIFY(headlineOf(run).sentence.startsWith("GPU not exercised"));
        VERIFY_CONTAINS(junitReport(run, {}), "GPU not exercised");
        QCOMPARE(usesIn(repository.run({.filter = "opens"})), "opens=");
    }

    void workOnAnotherDeviceDoesNotCount() {
        const Variables twoDevices{{"POCL_DEVICES", "basic pthread"},
                                   {"OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd"}};
        const Scratch repository(project(gpuTest("first", "opencl", "work")));
        QCOMPARE(repository.run({.target = "opencl:0", .environment = twoDevices}).verdict,
                 Verdict::Passed);
        const Run run = repository.run({.target = "opencl:1", .environment = twoDevices});
        QCOMPARE(outline(run), "error/gpu-not-exercised: first=passed");
        VERIFY_CONTAINS(run.tests[0].caveat, "not to the chosen device");
        QCOMPARE(run.notes.at(0).diagnosis.code, "devices-still-visible");
    }

    void aTestCountsAsAGpuTestUntilSeenOtherwise() {
        // Each passes only while the other runs too.
        const auto meeting = [](const QString& me, const QString& other) {
            return shellTest(me, QString("touch %1; for i in $(seq 30); do test -e %2 && exit; "
                                         "sleep 0.1; done; rm %1; test -z \"$MUST_MEET\"")
                                     .arg(me, other));
        };
        const Scratch repository(
            project(meeting("a", "b") + meeting("b", "a") + gpuTest("gpu", "opencl", "work")));
        RunRequest request{.target = softwareDevice(Api::OpenCl), .jobs = 2};
        const RunRequest strict = [request]() mutable {
            request.environment = {{"MUST_MEET", "1"}};
            return request;
        }();
        QCOMPARE(repository.run(strict).totals.failed, 2);
        QCOMPARE(repository.run(request).verdict, Verdict::Passed);
        QCOMPARE(repository.run(strict).verdict, Verdict::Passed);
        QVERIFY(!readTestHistory(Project(repository.path()).testHistoryFile(request.target))["gpu"]
                     .leftGpuAlone);
    }

    void withoutAHookAControlRunListsWhatPassesAnyway() {
        const Scratch repository(
            project(gpuTest("needs", "opencl", "work") + shellTest("anyway", "true") +
                    shellTest("once", "mkdir made") + shellTest("host", "true", "LABELS cpu")));
        RunRequest request{.target = softwareDevice(Api::OpenCl),
                           .environment = {{"SHAKEDOWN_GPU_HOOK", "off"}}};
        const Run plain = repository.run(request);
        QCOMPARE(usesIn(plain), "anyway=unknown host=unknown needs=unknown once=unknown");
        VERIFY_CONTAINS(headlineOf(plain).detail, "hether the GPU was used is unknown");
        request.control = true;
        const Run control = repository.run(request);
        QCOMPARE(control.verdict, Verdict::Passed);
        QCOMPARE(control.control.value().passAnyway, QList<TestId>({{"anyway", "anyway"}}));
        QCOMPARE(control.control->needDevice, 1);
        request.exclusions = {"needs"};
        VERIFY_CONTAINS(outline(repository.run(request)), "error/gpu-not-exercised");
    }

    void aHookThatSeesNothingOfTheProbeIsNotBelieved() {
        // The stand-in driver loads no injection library.
        const Run run = Scratch(project(shellTest("t", "true")))
                            .run({.target = "cuda", .environment = standInDriver()});
        QCOMPARE(usesIn(run), "t=unknown");
        QCOMPARE(run.notes.back().diagnosis.code, "gpu-use-unknown");
    }

    void benchmarksRunWithoutAHook() {
        const Scratch repository(project(gpuTest("gpu", "opencl", "work")));
        repository.commit({{"bench.sh", "test -z $OPENCL_LAYERS$SHAKEDOWN_GPU_TRACE && echo 1"},
                           {"shakedown.json", R"json({"benchmarks": [
                  {"name": "b", "command": ["sh", "bench.sh"], "pattern": "([0-9]+)"}]})json"}});
        const Run run = repository.run({.base = "main", .target = softwareDevice(Api::OpenCl)});
        QCOMPARE(run.benchmarks.at(0).head, 1.0);
        QCOMPARE(usesIn(run), "gpu=work-submitted");
    }
};

SHAKEDOWN_SUITE(GpuUseTest)
#include "gpu_use_test.moc"
