// Scripts stand in for crontab and systemctl, as a test may not touch the user's own jobs.
#include "core/reports/readers.h"
#include "jobs/checklist/nightly.h"
#include "process/files.h"
#include "scheduling/scheduler.h"
#include "support/checklists.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

constexpr const char* crontabScript = R"(if [ "$1" != -l ]; then cp "$1" "$HERE/table"
elif [ -e "$HERE/table" ]; then cat "$HERE/table"; else echo no crontab for you >&2; exit 1; fi)";

qa::Nightly nightlyIn(const Scratch& repository) {
    return {.request = {checklistIn(repository), repository.path()},
            .time = {3, 5},
            .dashboard = repository.path() + "/../it's 100% a $board"};
}

/// As cron does: with next to no variables.
void runCronLine(const QString& line) {
    capture({"env", {"-i", "PATH=/usr/bin:/bin", "sh", "-c", line.section(' ', 5)}}, {}, 300);
}

} // namespace

class NightlyTest : public QObject {
    Q_OBJECT

private slots:
    void cronRunsItAndTheDashboardShowsEachNight() {
        const ProgramShim systemctl("systemctl", "exit 1");
        const ProgramShim crontab("crontab", crontabScript);
        const ProgramShim gdbus("gdbus", R"(echo "$*" >"$HERE/said")");
        const ScopedVariable bus("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + gdbus.file("bus"));
        const QByteArray own = "MAILTO=me\n# caf\xe9\n0 1 * * * backup\n";
        writeFile(crontab.file("table"), own);
        const Scratch repository(
            withChecklist({namedEntry("<b>a")}, {shellCheck("t", "sh t")}, {{"t", "true"}}));
        const qa::Nightly nightly = nightlyIn(repository);
        qa::schedule(nightly, {});
        QCOMPARE(qa::schedule(nightly, {}).scheduler, "cron");
        const QByteArray table = readFile(crontab.file("table"));
        QVERIFY(table.startsWith(own + "5 3 * * * "));
        QCOMPARE(table.count('\n'), 4);

        const auto night = [&] {
            runCronLine(table.mid(own.size()));
            return pageOfHtml(readFile(nightly.dashboard + "/index.html")).text("body");
        };
        VERIFY_CONTAINS(night(), "The required cell passes");
        repository.write({{"t", "false"}});
        const QString second = night();
        QVERIFY(second.indexOf("1 required cell fails") <
                second.indexOf("The required cell passes"));
        VERIFY_CONTAINS(second, "<b>a");
        VERIFY_CONTAINS(readFile(gdbus.file("said")), "1 required cell fails");
        repository.write({{"checklist.json", "{"}});
        VERIFY_CONTAINS(night(), "checklist.json");
        VERIFY_CONTAINS(readFile(gdbus.file("said")), "checklist.json");

        qa::unschedule(nightly.request, {});
        QCOMPARE(readFile(crontab.file("table")), own);
        QVERIFY(!qa::nightlyOf(nightly.request, {}));
    }

    void whatIsNotItsOwnIsLeftAlone() {
        const ProgramShim systemctl("systemctl", "exit 1");
        const ProgramShim crontab(
            "crontab", R"(test "$1" = -l || touch "$HERE/replaced"; echo denied >&2; exit 1)");
        const Scratch repository(withChecklist({namedEntry("a")}, {shellCheck("t", "true")}));
        const qa::Nightly nightly = nightlyIn(repository);
        QCOMPARE(errorCodeOf([&] { qa::schedule(nightly, {}); }), "not-scheduled");
        QVERIFY(!QFile::exists(crontab.file("replaced")));
        writeFile(nightly.dashboard + "/index.html", "My home page");
        QCOMPARE(errorCodeOf([&] { qa::schedule(nightly, {}); }), "not-a-dashboard");
    }

    void systemdGetsATimerAndALostOneIsNoticed() {
        const ProgramShim systemctl("systemctl",
                                    R"(echo "$*" >>"$HERE/calls"; cat "$HERE/state"; true)");
        const ScopedVariable configuration("XDG_CONFIG_HOME", systemctl.file("config"));
        writeFile(systemctl.file("state"), "ActiveState=active\nUnitFileState=enabled\n");
        const Scratch repository(withChecklist({namedEntry("a")}, {shellCheck("t", "true")}));
        const qa::Nightly nightly = nightlyIn(repository);
        const qa::ScheduledNightly scheduled = qa::schedule(nightly, {});
        QCOMPARE(scheduled.scheduler + scheduled.problem, "systemd");
        const QDir units(systemctl.file("config/systemd/user"));
        const QString timer = units.entryList({"*.timer"}).at(0);
        VERIFY_CONTAINS(readFile(units.filePath(timer)), "OnCalendar=*-*-* 03:05:00");
        VERIFY_CONTAINS(readFile(systemctl.file("calls")), "--user enable " + timer);
        writeFile(systemctl.file("state"), "ActiveState=inactive\n");
        VERIFY_CONTAINS(qa::nightlyOf(nightly.request, {}).value().problem,
                        "stopped, disabled or gone");
        qa::unschedule(nightly.request, {});
        QCOMPARE(units.entryList(QDir::Files), QStringList());
    }

    void taskSchedulerGetsADailyTask() {
        const ProgramShim schtasks("schtasks", R"(echo "$*" >"$HERE/call")");
        const QString folder = schtasks.file("100% Zoë's");
        taskScheduler().add({"job", {"cli.exe", {"a \"b\""}}, {3, 5}, folder});
        VERIFY_CONTAINS(readFile(schtasks.file("call")),
                        "/Create /TN job /XML " + folder + "/task.xml /F");
        const QString read = outputOf(folder, "python3",
                                      {"-c", "import xml.etree.ElementTree as E; "
                                             "print(*E.parse('task.xml').getroot().itertext())"});
        VERIFY_CONTAINS(read, "T03:05:00");
        VERIFY_CONTAINS(read, "100' + [char]37 + ' Zoë''s");
        VERIFY_CONTAINS(readFile(folder + "/job.ps1"), "$start.Arguments = '\"a \\\"b\\\"\"'");
    }
};

SHAKEDOWN_SUITE(NightlyTest)
#include "nightly_test.moc"
