// Each build system, with the real tool and, but for a script, no recipe.
#include "jobs/project.h"
#include "process/files.h"
#include "process/programs.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QRegularExpression>

using namespace shakedown;

namespace {

/// For each way in which Meson's TAP differs from the protocol's.
QString mesonTapTests() {
    const QStringList scripts{"echo \"not ok 1 # SKIP\"", "echo \"ok 1 # TODO\"",
                              "echo ok 1 && exit 77",     "printf noise >&2 && echo ok 1",
                              "echo not ok 1 point",      "echo ok 1 && exit 1"};
    QString text;
    for (qsizetype at = 0; at < 2 * scripts.size(); ++at) {
        text += QString("test('tap%1', sh, args: ['-c', 'echo 1..1 && %2'], protocol: 'tap', "
                        "should_fail: %3)\n")
                    .arg(QString::number(at), scripts[at / 2], at % 2 == 0 ? "false" : "true");
    }
    return text;
}

Files mesonProject() {
    return {
        {"main.c", "int main(void) { return CODE; }"},
        {"meson_options.txt", "option('code', type: 'integer', value: 0)"},
        {"meson.build",
         "project('p', 'c')\nsh = find_program('sh')\n"
         "test('built', executable('t', 'main.c', c_args: '-DCODE=@0@'.format(get_option('code')),"
         " build_by_default: false), suite: 'fast')\n"
         "test('fails', sh, args: ['-c', 'exit 1'])\n"
         "test('skips', sh, args: ['-c', 'exit 77'])\n"
         "test('expected', sh, args: ['-c', 'exit 1'], should_fail: true)\n"
         "test('unexpected', sh, args: ['-c', 'true'], should_fail: true)\n"
         "test('hard', sh, args: ['-c', 'exit 99'], should_fail: true)\n"
         "test('crash', sh, args: ['-c', 'kill -SEGV $$'], should_fail: true)\n"
         "test('env', sh, args: ['-c', 'test $A = 1 -a -f main.c'], env: ['A=1'], workdir: "
         "meson.current_source_dir())\n"
         "test('slow', sh, args: ['-c', 'sleep 600'], timeout: 1)\n" +
             mesonTapTests()}};
}

Files cargoProject() {
    return {
        {"Cargo.toml",
         "[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n[features]\ngpu = []\n"},
        {"src/lib.rs",
         "/// ```\n/// assert_eq!(p::four(), 4);\n/// ```\npub fn four() -> i32 { 4 }\n"
         "#[cfg(feature = \"gpu\")] #[test] fn on_gpu() {}\n"},
        {"tests/it.rs",
         "#[test] fn fails() { println!(\"test ghost ... ok\");\n assert_eq!(p::four() + 1, 4); }\n"
         "#[test] fn here() { if std::env::var(\"FAULT\").is_ok() { std::process::abort() } }\n"
         "#[test] fn here_later() {}\n"
         "#[test] #[ignore] fn skips() {}\n"}};
}

/// Bazel would download its rules, so the workspace stands in for those that it loads.
Files bazelProject() {
    Files files{
        {".bazelrc", "common --experimental_repository_disable_download\n"},
        {".bazelignore", "rules\n"},
        {"rules/WORKSPACE", "\n"},
        {"rules/cc/BUILD", "\n"},
        {"rules/java/BUILD", "\n"},
        {"rules/BUILD", "[sh_library(name = n, visibility = ['//visibility:public']) for n in "
                        "['coverage_report_generator', 'lcov_merger']]"},
        {"BUILD", "[sh_test(name = n, srcs = [n + '.sh']) for n in ['good', 'bad', 'cases']]"},
        {"good.sh", "#!/bin/sh\n"},
        {"bad.sh", "#!/bin/sh\necho the cause; exit 1\n"},
        {"cases.sh",
         "#!/bin/sh\nexec '" + companionProgram("gtest_cases") + "' --gtest_filter=Mixed.*\n"}};
    for (const QString name : {"rules_cc", "rules_java", "remote_coverage_tools"}) {
        files["WORKSPACE"] += QString("local_repository(name = '%1', path = 'rules')\n").arg(name);
    }
    for (const QString rule :
         {"cc_binary", "cc_library", "cc_test", "cc_import", "cc_toolchain", "cc_toolchain_suite",
          "java_binary", "java_library", "java_import", "java_runtime", "java_toolchain"}) {
        files["rules/" + rule.section('_', 0, 0) + "/defs.bzl"] +=
            QString("def %1(**all):\n    native.%1(**all)\n").arg(rule);
    }
    return files;
}

} // namespace

class BuildSystemsTest : public QObject {
    Q_OBJECT

private slots:
    void mesonTestsGetMesonsVerdicts() {
        const Scratch repository(mesonProject());
        const Run run = repository.run();
        const QString build = Project(repository.path()).buildFolder(Side::Head, "cpu", {});
        const QString said = capture({"meson", {"test", "--no-rebuild"}, build}, {}).output;
        QSet<QString> compared;
        for (const auto& match :
             QRegularExpression(R"(\d+/21 .* (\w+) +(OK|[A-Z]{4,}) )").globalMatch(said)) {
            const QString result = match.captured(2);
            const bool passed = result == "OK" || result == "EXPECTEDFAIL";
            const QString name = match.captured(1);
            QCOMPARE(name + nameOf(run.entries[name].status.value()),
                     name + (passed ? "passed" : (result == "SKIP" ? "skipped" : "failed")));
            compared << name;
        }
        QCOMPARE(compared.size(), 21);
        QCOMPARE(testNamed(run, "point").status, Status::Failed);
    }

    void mesonForgetsAnOptionAndNeverRunsAnOldProgram() {
        const Scratch repository(mesonProject());
        QCOMPARE(repository.run({.defines = {{"code", "1"}}, .label = "fast"}).verdict,
                 Verdict::Failed);
        QCOMPARE(outline(repository.run({.label = "fast"})), "passed: built=passed");
        repository.write({{"main.c", "broken"}});
        QCOMPARE(outline(repository.run({.label = "fast"})), "error/build-failed:");
    }

    void cargoRunsUnitIntegrationAndDocumentationTests() {
        const Scratch repository(cargoProject());
        const Run run = repository.run({.defines = {{"gpu", "ON"}}});
        QCOMPARE(outline(run),
                 "failed: fails=failed/assertion here=passed here_later=passed on_gpu=passed "
                 "skips=skipped/disabled src/lib.rs - four (line 1)=passed");
        const Failure failure = testNamed(run, "fails").failure;
        QCOMPARE(failure.file + " " + failure.expected + " " + failure.actual, "tests/it.rs 4 5");
        QCOMPARE(failure.line, 2);
        QCOMPARE(outline(repository.run({.entries = {"p test it"}, .cases = {"here"}})),
                 "passed: here=passed");
        QCOMPARE(outline(repository.run({.defines = {{"absent", "ON"}}})),
                 "error/unknown-feature:");

        const Run crashed =
            repository.run({.entries = {"p test it"}, .environment = {{"FAULT", "1"}}});
        QCOMPARE(outline(crashed), "failed: fails=failed/assertion here=failed/crash "
                                   "here_later=passed skips=skipped/disabled");

        repository.write({{"src/lib.rs", "pub fn four() -> i32 { absent }"}});
        const Run broken = repository.run();
        QCOMPARE(outline(broken), "error/build-failed:");
        QCOMPARE(broken.messages.at(0).file, "src/lib.rs");
    }

    void cargoPackagesTurnOnEachOthersFeatures() {
        const QString package = "[package]\nversion = '0.1.0'\nedition = '2021'\n";
        const Scratch repository(Files{
            {"Cargo.toml", "[workspace]\nmembers = ['a', 'b']\nresolver = '2'"},
            {"a/Cargo.toml", package + "name = 'a'\n[features]\nextra = []"},
            {"a/src/lib.rs", "#[cfg(feature = \"extra\")] #[test] fn extra() { panic!() }"},
            {"b/Cargo.toml",
             package + "name = 'b'\n[dependencies]\na = { path = '../a', features = ['extra'] }"},
            {"b/src/lib.rs",
             "#[test] fn noisy() { "
             "std::process::Command::new(\"printf\").arg(\"hello\").status().unwrap(); }"}});
        QCOMPARE(outline(repository.run()), "failed: extra=failed/assertion noisy=passed");
    }

    void bazelTargetsOpenIntoCases() {
        const Scratch repository(bazelProject());
        repository.git("update-index --chmod=+x good.sh bad.sh cases.sh");
        repository.git("commit --message=Executable");
        const QTemporaryDir withoutSpaces;
        Project(repository.path()).chooseWorkFolder(withoutSpaces.path());
        const Run run = repository.run({.ref = "main"});
        QCOMPARE(outline(run),
                 "failed: //:bad=failed/exit-code //:cases Mixed.Fails=failed/assertion //:cases "
                 "Mixed.Passes=passed //:cases Mixed.Skips=skipped/requested //:good=passed");
        VERIFY_CONTAINS(
            readFile(runFolder(dataHome(), run.id) + "/" + testNamed(run, "//:bad").output.file),
            "the cause");
        QCOMPARE(outline(repository.run({.ref = "main", .filter = "//:good"})),
                 "passed: //:good=passed");
    }

    void makeRunsItsCheckTargetOnFreshFiles() {
        const Scratch repository(
            Files{{"Makefile", "CODE = 0\nt: main.c\n\t$(CC) -DCODE=$(CODE) -o t main.c\n.PHONY: "
                               "check\ncheck: t\n\t./t\n"},
                  {"main.c", "int main(void) { return CODE; }"}});
        QCOMPARE(outline(repository.run()), "passed: make check=passed");
        QCOMPARE(repository.run({.defines = {{"CODE", "1"}}}).verdict, Verdict::Failed);
    }

    void makeRunsEachTestTargetOnce() {
        const ScopedVariable ignoreErrors("GNUMAKEFLAGS", "-i");
        const QMap<QString, QString> makefiles{
            {"all:\ncheck:\n\ttrue\ntest:\n\tfalse\n",
             "failed: make check=passed make test=failed/exit-code"},
            {"all:\n.PHONY: check\ncheck: all\ntest:\n\techo $@\n", "passed: make test=passed"},
            {"all:\ntest: check\ncheck: one\none:\n\ttrue\n", "passed: make test=passed"}};
        for (const auto& [makefile, expected] : makefiles.asKeyValueRange()) {
            QCOMPARE(outline(Scratch(Files{{"Makefile", makefile}}).run()), expected);
        }
    }

    void aMakeTargetThatRunsNothingIsNoTest() {
        for (const char* makefile : {"all:\n", "all:\n.PHONY: test\ntest:\n",
                                     "all:\ntest:\n\ttouch $@\n", "all:\ntests:\n\tfalse\n"}) {
            const Scratch repository(Files{{"Makefile", makefile}, {"tests/data", "\n"}});
            QCOMPARE(outline(repository.run()), "error/no-tests:");
        }
    }
};

SHAKEDOWN_SUITE(BuildSystemsTest)
#include "build_systems_test.moc"
