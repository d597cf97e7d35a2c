#include "listed_jobs.h"

using namespace shakedown;

class AppVeyorTest : public QObject {
    Q_OBJECT

    static ListedJobs read(const QByteArray& text) { return ListedJobs({{"appveyor.yml", text}}); }

private slots:
    void jobsAreNamedByTheAxesThatVary() {
        const auto jobs = read("image: Visual Studio 2019\nplatform: x64\n"
                               "configuration: [Debug, Release]\n"
                               "environment:\n  matrix:\n  - {A: 1, B: 2}\n"
                               "  - {A: 2, job_name: Linux, appveyor_build_worker_image: Ubuntu}\n"
                               "matrix: {exclude: [{a: 2, configuration: debug}]}\n");
        QCOMPARE(jobs.names(),
                 QStringList({"Environment: A=1, B=2; Configuration: Debug",
                              "Environment: A=1, B=2; Configuration: Release", "Linux"}));
        QCOMPARE(jobs.job(0).system, CiSystem::Windows);
        QCOMPARE(jobs.job(2).system, CiSystem::Linux);
        const Variables variables = jobs.steps(1).back().environment;
        QCOMPARE(variables["CONFIGURATION"] + variables["PLATFORM"], "Releasex64");
        QCOMPARE(variables["APPVEYOR_BUILD_FOLDER"], "\\w\\lib\\lib");
    }

    void prefixesChooseTheShellAndEachCmdLineIsAStep() {
        const auto jobs = read("image: [Visual Studio 2022, Ubuntu]\n"
                               "test_script: [both, cmd: \"a.bat\\nb ^\\nc\", sh: s, ps: p]\n"
                               "build: off\nbefore_build: never\n");
        QCOMPARE(jobs.commands(0).mid(1, 3), QStringList({"both", "a.bat", "b ^\nc"}));
        QCOMPARE(jobs.commands(1).mid(1, 2), QStringList({"both", "s"}));
        QVERIFY(jobs.steps(0).at(1).shell.startsWith("cmd "));
        QVERIFY(jobs.steps(0).back().shell.startsWith("powershell "));
        QVERIFY(jobs.steps(1).back().shell.startsWith("pwsh "));
        VERIFY_CONTAINS(jobs.commands(0).last(), "exit $LASTEXITCODE");
    }

    void powerShellKeepsItsErrorPreferenceAcrossOtherLines() {
        const auto jobs = read("build_script: [ps: $ErrorActionPreference = 'Stop', c, ps: p]\n");
        VERIFY_CONTAINS(jobs.commands().last(), "'Continue'\n$ErrorActionPreference = 'Stop'\np\n");
    }

    void phasesRunInOrderAndByTheOutcome() {
        const auto jobs = read("on_finish: z\non_failure: f\non_success: s\ntest_script: t\n"
                               "build: {project: a.sln, parallel: true}\ninstall: i\ninit: n\n");
        QCOMPARE(jobs.commands().join(','),
                 "actions/checkout,n,i,msbuild \"a.sln\" /m /verbosity:minimal,t,s,z");
        QCOMPARE(jobs.commands(0, {{2, {StepEnd::Failed}}}).mid(1).join(','), "n,i,f,z");
    }

    void forSpecialisesByBranchAndByEntry() {
        const auto jobs = read("configuration: [Debug, Release]\nenvironment: {A: 1, B: 1}\n"
                               "build_script: common\nfor:\n"
                               "- {branches: {only: [main]}, environment: {A: 2}}\n"
                               "- {branches: {only: [/top.*/]}, environment: {A: 3}}\n"
                               "- matrix: {only: [{configuration: Release}]}\n"
                               "  environment: {B: 4}\n  build_script: special\n");
        const CiStep debug = jobs.steps(0).back();
        const CiStep release = jobs.steps(1).back();
        QCOMPARE(debug.script + debug.environment["A"] + debug.environment["B"], "common31");
        QCOMPARE(release.script + release.environment["A"] + release.environment["B"], "special34");
    }

    void aBranchPatternThatCannotBeReadIsNamed() {
        VERIFY_CONTAINS(read("build_script: a\nfor:\n- {branches: {only: [/(top/]}}\n").problems(),
                        "appveyor.yml:3: The pattern /(top/ cannot be read");
    }

    void variablesAreExpandedAndSecureOnesAreSecrets() {
        const auto steps = read("environment:\n  A: x\n  B: $(a)-%A%\n  PATH: '%B%;%PATH%'\n"
                                "  KEY: {secure: Zm9v}\nbuild_script: up %key%\n")
                               .steps();
        QCOMPARE(steps.at(1).script, "set \"PATH=x-x;%PATH%\"");
        QCOMPARE(steps.at(2).environment["B"], "x-x");
        QCOMPARE(steps.at(2).secrets, QStringList("key"));
        QVERIFY(!steps.at(2).environment.contains("KEY"));
    }

    void whatOnlyAppVeyorDoesIsNamed() {
        const auto jobs = read("services: [mssql2017]\ndeploy_script: publish\n"
                               "on_finish: appveyor PushArtifact a\n");
        QCOMPARE(jobs.job().notUnderstood,
                 QStringList({"services: mssql2017", "deploy_script: publish",
                              "build: the search for a solution"}));
        QCOMPARE(jobs.steps().back().unknowns, QStringList("appveyor"));
        VERIFY_CONTAINS(read("install:\n- echo a: b\n").problems(), "appveyor.yml:2: A command");
    }
};

SHAKEDOWN_SUITE(AppVeyorTest)
#include "appveyor_test.moc"
