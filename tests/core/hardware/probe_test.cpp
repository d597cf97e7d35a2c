#include "probe_answer.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

const QStringList checkNames{"Open the device",   "Copy both ways",   "Run a kernel",  "Reduce",
                             "Multiply matrices", "Memory bandwidth", "Launch latency"};

/// How columnsOf shows a run that reaches the check `last`.
QString passingUntil(const QString& last, bool passed) {
    const QStringList before = checkNames.first(checkNames.indexOf(last) + 1);
    return before.join("|true; ") + (passed ? "|true" : "|false");
}

QString poclIndex() {
    const Json devices = askProbe("list opencl").last.at("devices");
    const auto pocl = std::ranges::find_if(devices, [](const Json& device) {
        return textOf(device, "driver").contains("Portable Computing Language");
    });
    return QString::number(pocl - devices.begin());
}

} // namespace

class ProbeTest : public QObject {
    Q_OBJECT

private slots:
    void aSoundDevicePassesEveryCheck_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<Variables>("environment");
        QTest::newRow("cpu") << "cpu 0" << Variables();
        QTest::newRow("cuda") << "cuda 1" << standIn("cuda");
        QTest::newRow("hip") << "hip 0" << standIn("hip");
        QTest::newRow("hip, a target with features") << "hip 1" << standIn("hip");
        QTest::newRow("rocm 5") << "hip 1" << standIn("hip5");
        if (!onWindows) {
            QTest::newRow("pocl") << "opencl " + poclIndex() << Variables();
        }
    }

    void aSoundDevicePassesEveryCheck() {
        QFETCH(QString, device);
        QFETCH(Variables, environment);
        const ProbeReply smoke = askProbe("smoke " + device, environment);
        QVERIFY2(smoke.exitCode == 0, jsonText(smoke.last));
        QCOMPARE(columnsOf(smoke.last, {"name", "passed"}), passingUntil("Launch latency", true));
        QCOMPARE(columnsOf(smoke.last, {"unit"}), QString("null; ").repeated(5) + "GB/s; µs");
        QVERIFY(smoke.last.at(5).at("value").get<double>() > 0);
        QVERIFY(smoke.last.at(6).at("value").is_number());
        VERIFY_CONTAINS(textOf(smoke.last.at(4), "detail"), "relative tolerance of 2e-05");

        const ProbeReply touch = askProbe("touch " + device, environment);
        QCOMPARE(columnsOf(touch.last, {"name", "passed"}),
                 "Open the device|true; Run a kernel|true");
        QCOMPARE(touch.exitCode, 0);
    }

    void everyCheckCanFail_data() {
        QTest::addColumn<QString>("api");
        QTest::addColumn<QString>("fault");
        QTest::addColumn<int>("check");
        QTest::addColumn<QString>("detail");
        const auto add = [](const char* fault, int check, const char* detail) {
            for (const char* api : {"cuda", "hip"}) {
                QTest::addRow("%s %s", api, fault) << api << fault << check << detail;
            }
        };
        add("no-device", 0, "-capable device is detected");
        add("no-context", 0, "error 2: out of memory");
        add("out-of-memory", 1, "error 2: out of memory");
        add("no-upload", 1, "differs at byte 0 ");
        add("no-download", 1, "differs at byte 0 ");
        add("overlap", 1, "differs at byte 0 ");
        add("no-launch", 2, "Element 0 is not a number or was never written");
        add("wrong-result", 2, "Element 100002 is");
        add("wrong-sum", 3, "Element 1562 is");
        add("imprecise", 4, "Element 10200 is");
        add("not-a-number", 4, "Element 7 is not a number");
        add("no-copy", 5, "differs at byte 0 ");
        add("tired-copy", 5, "differs at byte 0 ");
        add("short-copy", 5, "differs at byte 4194300 of 4194304");
        add("lost-launch", 6, "launches took effect");
        QTest::newRow("hip no-compile")
            << "hip" << "no-compile" << 2
            << "gfx1100 failed with HIPRTC_ERROR_COMPILATION: error: cannot find";
    }

    void everyCheckCanFail() {
        QFETCH(QString, api);
        QFETCH(QString, fault);
        QFETCH(int, check);
        QFETCH(QString, detail);
        const ProbeReply smoke = askProbe("smoke " + api + " 0", standIn(api, fault));
        QCOMPARE(columnsOf(smoke.last, {"name", "passed"}), passingUntil(checkNames[check], false));
        VERIFY_CONTAINS(textOf(smoke.last.back(), "detail"), detail);
        QVERIFY(!smoke.last.back().contains("value") && !smoke.last.back().contains("unfinished"));
        QCOMPARE(smoke.exitCode, 1);
    }

    void touchVerifiesItsKernel() {
        const ProbeReply touch = askProbe("touch cuda 0", standIn("cuda", "no-launch"));
        QCOMPARE(columnsOf(touch.last, {"passed"}), "true; false");
        QCOMPARE(touch.exitCode, 1);
    }

    void bandwidthMakesDoWithTheMemoryThatIsFree() {
        const ProbeReply busy = askProbe("smoke cuda 0", standIn("cuda", "busy"));
        QCOMPARE(busy.exitCode, 0);
        VERIFY_CONTAINS(textOf(busy.last.at(5), "detail"),
                        "8 MiB on the device; there was no room for 512 MiB");
        const ProbeReply full = askProbe("smoke cuda 0", standIn("cuda", "full"));
        QCOMPARE(full.exitCode, 0);
        VERIFY_CONTAINS(textOf(full.last.at(5), "detail"), "copying 1 MiB");
    }

    void eachCheckIsAnnouncedBeforeItStarts() {
        const ProbeReply smoke = askProbe("smoke cpu 0");
        QCOMPARE(smoke.lines.size(), 8U);
        for (int i = 0; i < checkNames.size(); ++i) {
            QCOMPARE(columnsOf(smoke.lines[i], {"name", "passed"}),
                     passingUntil(checkNames[i], false));
            QCOMPARE(columnsOf(smoke.lines[i], {"unfinished"}),
                     QString("null; ").repeated(i) + "true");
        }
    }

    void theLastLineNamesTheCheckThatCrashed() {
        for (const QString api : {"cuda", "hip"}) {
            const ProbeReply smoke = askProbe("smoke " + api + " 0", standIn(api, "crash"));
            QVERIFY(smoke.exitCode != 0);
            QCOMPARE(columnsOf(smoke.last, {"name", "passed"}),
                     passingUntil("Run a kernel", false));
            QVERIFY(smoke.last.back().at("unfinished") == true);
        }
    }

    void theLastLineNamesTheCheckThatHangs() {
        for (const QString api : {"cuda", "hip"}) {
            QProcess probe;
            startProbe(probe, "smoke " + api + " 0", standIn(api, "hang"));
            QByteArray output;
            while (!output.contains("A driver may print") && probe.waitForReadyRead(60'000)) {
                output += probe.readAllStandardOutput();
            }
            QCOMPARE(probe.state(), QProcess::Running);
            probe.kill();
            probe.waitForFinished();
            QCOMPARE(columnsOf(answerIn(output).last, {"name", "passed", "unfinished"}),
                     "Open the device|false|true");
        }
    }

    void badArgumentsAreRefused() {
        for (const char* arguments :
             {"smoke cpu", "smoke cpu 0x", "touch cpu -1", "list abacus", "burn cpu 0"}) {
            const ProbeReply answer = askProbe(arguments);
            QVERIFY2(answer.exitCode == 2 && answer.lines.empty(), arguments);
        }
        const ProbeReply absent = askProbe("smoke cpu 1");
        QCOMPARE(columnsOf(absent.last, {"passed", "detail"}), "false|There is no device 1");
        QCOMPARE(absent.exitCode, 1);
    }
};

SHAKEDOWN_SUITE(ProbeTest)
#include "probe_test.moc"
