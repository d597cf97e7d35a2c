// Real pip and micromamba, on packages that are made on the spot. A script stands in for Podman.
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/rounds.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "process/files.h"
#include "store/rounds.h"
#include "support/checklists.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Json installCheck() {
    return {{"name", "Install"}, {"install", true}};
}

Json pythonCheck(const QString& code) {
    return {{"name", "Smoke"}, {"command", {"${python}", "-c", code}}};
}

Json installingEntry(const QString& name, const QString& line, Variables fields = {}) {
    fields.insert("installation", line);
    return namedEntry(name, fields);
}

/// A wheel whose libuser.so needs libhelper.so, which it may hold too.
void packBinaryWheel(const QString& folder, const QString& name, bool whole) {
    writeFile(folder + "/helper.c", "int help(void) { return 1; }");
    writeFile(folder + "/user.c", "int help(void); int use(void) { return help(); }");
    outputOf(folder, "sh",
             {"-c", "cc -shared -fPIC helper.c -o libhelper.so && cc -shared -fPIC user.c -o "
                    "libuser.so -L. -lhelper '-Wl,-rpath,$ORIGIN'"});
    const QString script =
        wheelWriter().replace("Tag: py3-none-any",
                              "Tag: py3-none-linux_" +
                                  QSysInfo::currentCpuArchitecture().replace("arm64", "aarch64")) +
        "import sys\npack('.', sys.argv[1], '1.0', {'lib/' + f: open(f, 'rb').read() for f in "
        "sys.argv[2:]})";
    QStringList arguments{"-c", script, name, "libuser.so"};
    if (whole) {
        arguments << "libhelper.so";
    }
    outputOf(folder, "python3", arguments);
}

} // namespace

class PackageChecksTest : public QObject {
    Q_OBJECT

private slots:
    void eachEntryInstallsIntoAVenvOfItsOwn() {
        const WheelIndex index;
        index.add("widget", "2.4.0", {{"widget.py", "installed = True"}});
        index.add("widget", "2.3.0", {{"widget.py", "installed = True"}});
        index.add("companion", "1.0", {{"companion.py", ""}});
        const Scratch repository(withChecklist(
            {installingEntry("both", "pip3 install widget companion"),
             installingEntry("old", "pip install widget==2.3.0"),
             installingEntry("absent", "pip install widget==9"),
             installingEntry("idle", "pip install widget==9 || true"),
             installingEntry("ancient", "pip install widget", {{"python_version", "3.1"}})},
            {installCheck(),
             {{"name", "Version"}, {"version", true}},
             pythonCheck("import widget, companion; assert widget.installed")},
            {{"widget.py", "installed = False"}}, {{"package", "widget"}, {"version", "2.4"}}));
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == "Passed Passed Passed, Passed Failed Failed, Failed Blocked "
                                "Blocked, Failed Blocked Blocked, Blocked Blocked Blocked",
                 qPrintable(wordsOf(id) + detailsOf(id)));
        QCOMPARE(detailOf(cellAt(id, 1, 1)), "widget is 2.3.0, not 2.4.");
        VERIFY_CONTAINS(detailOf(cellAt(id, 1, 2)), "No module named 'companion'");
        VERIFY_CONTAINS(detailOf(cellAt(id, 3, 0)), "did not install widget");
        VERIFY_CONTAINS(detailOf(cellAt(id, 4, 0)), "It needs Python 3.1, which this machine");
    }

    void aNightlyMustBeFreshAndALaterOneOutdatesTheSignOff() {
        const WheelIndex index;
        const auto publish = [&index](int daysAgo) {
            const QDate day = QDateTime::currentDateTimeUtc().date().addDays(-daysAgo);
            index.add("widget", day.toString("'3.0.dev'yyyyMMdd"), {{"widget.py", ""}});
        };
        const Scratch repository(
            withChecklist({installingEntry("a", "pip install --pre widget")},
                          {installCheck(), {{"name", "Fresh"}, {"fresh", 3}}}));
        publish(9);
        const QString id = runRound(repository);
        QCOMPARE(wordsOf(id), "Passed Failed");
        VERIFY_CONTAINS(detailsOf(id), "days old, and may be 3 days.");
        publish(2);
        rerunOpenCells(id);
        signAs("Ada", id);
        publish(1);
        runRound(repository);
        VERIFY_CONTAINS(qa::standingOf(id, {}).whyStale().join(' '),
                        "A later round installed 3.0.dev");
    }

    void nothingOutsideTheEnvironmentMakesAPackageWhole() {
        const WheelIndex index;
        index.add("widget", "1.0", {{"other.py", ""}});
        const Scratch repository(withChecklist(
            {installingEntry("a", "pip install widget"),
             installingEntry("b", "false && \\\n true\npip install widget")},
            {installCheck(), pythonCheck("import sys; sys.path.insert(0, 'src'); import widget"),
             shellCheck("Tool", "pytest --version")},
            {{"src/widget/__init__.py", ""}}));
        QCOMPARE(wordsOf(runRound(repository)), "Passed Failed Failed, Failed Blocked Blocked");
    }

    void lastWeeksBundleDoesNotFillTonightsRound() {
        const WheelIndex index;
        index.add("widget", QDateTime::currentDateTimeUtc().toString("'1.dev'yyyyMMdd"),
                  {{"widget.py", ""}});
        const Scratch repository(
            withChecklist({installingEntry("a", "pip install --pre widget")},
                          {installCheck(), {{"name", "Fresh"}, {"fresh", 1}}}));
        const QString bundle = OtherMachine().bundleOf(repository);
        qa::Round later = qa::startRound({.file = checklistIn(repository)}, {});
        QCOMPARE(qa::importBundle({.file = bundle, .round = later.id}, {}).added, 2);
        later.id += "-later";
        later.started = later.started.addDays(7);
        const OtherMachine nextWeek;
        qa::Rounds(dataHome()).create(later);
        QCOMPARE(errorCodeOf([&] { qa::importBundle({bundle}, {}); }), "other-release");
    }

    void aPackagesLibrariesMustAllResolve() {
        const WheelIndex index;
        const QString folder = newFolder();
        packBinaryWheel(folder, "whole", true);
        packBinaryWheel(folder, "lacking", false);
        const QString line = "pip install --find-links '" + folder + "' ";
        const Scratch repository(withChecklist(
            {installingEntry("a", line + "whole"), installingEntry("b", line + "lacking")},
            {installCheck(), {{"name", "Libraries"}, {"libraries", true}}}));
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == "Passed Passed, Passed Failed", qPrintable(detailsOf(id)));
        VERIFY_CONTAINS(detailOf(cellAt(id, 0, 1)), "Its 2 binaries find their libraries.");
        VERIFY_CONTAINS(detailOf(cellAt(id, 1, 1)), "libhelper.so");
    }

    void aCondaPackageGetsACondaEnvironment() {
        NEEDS_PROGRAM("micromamba");
        CondaChannel channel;
        channel.add("gadget", "1.5", {{"bin/gadget", "#!/bin/sh\necho whirr"}});
        const Scratch repository(
            withChecklist({installingEntry("a", "conda install gadget -c conda-forge",
                                           {{"package_type", "conda"}}),
                           installingEntry("b", "conda install gadget -c conda-forge",
                                           {{"python_version", "3.12"}})},
                          {installCheck(),
                           {{"name", "Version"}, {"version", "1.5"}},
                           shellCheck("Works", "gadget | grep whirr")},
                          {}, {{"package", "gadget"}}));
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == "Passed Passed Passed, Blocked Blocked Blocked",
                 qPrintable(detailsOf(id)));
        VERIFY_CONTAINS(detailOf(cellAt(id, 1)), "conda could not provide Python 3.12");
    }

    void anImageIsUsedOnlyWhereAnEngineAnswers() {
        const Scratch repository(
            withChecklist({namedEntry("a", {{"container_image", "lab/image:1"}})},
                          {shellCheck("Inside", "test \"$CONTAINED\" = yes")}));
        const ProgramShim docker("docker", "exit 1");
        {
            const ProgramShim silent("podman", "exit 125");
            QCOMPARE(wordsOf(runRound(repository)), "Failed");
            const Scratch other(withChecklist(
                {namedEntry("a", {{"container_image", "lab/image:1"}, {"os", "rhel-1"}})},
                {shellCheck("t", "true"), {{"name", "Tests"}, {"run", true}}},
                project(shellTest("t", "true"))));
            QCOMPARE(wordsOf(runRound(other)), "Blocked Blocked");
        }
        const ProgramShim podman("podman", R"sh(echo "$*" >>"$HERE/calls"
case "$1 $*" in ps*|*--detach*) exit 0 ;; run*|exec*) ;; *) exit 0 ;; esac
while shift; do case $1 in lab/image:1|shakedown-????????????) shift; break ;; esac; done
CONTAINED=yes exec "$@")sh");
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == "Passed",
                 qPrintable(detailsOf(id) + readFile(podman.file("calls"))));
        VERIFY_CONTAINS(readFile(podman.file("calls")), "lab/image:1 env tail -f /dev/null");
    }
};

SHAKEDOWN_SUITE(PackageChecksTest)
#include "package_checks_test.moc"
