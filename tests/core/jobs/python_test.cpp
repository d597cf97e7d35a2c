#include "process/files.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// A package `shop` whose wheel holds the files and needs the packages that wheel.json lists.
Files wheelProject(const QStringList& files, const QStringList& needs) {
    return {
        {"shakedown.json", R"({"python": {"packages": ["helper"], "wheel": true}})"},
        {"pyproject.toml",
         "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n"},
        {"backend.py",
         wheelWriter() +
             "import json\ndef build_wheel(folder, *rest, **more):\n"
             "    files, needs = json.load(open('wheel.json'))\n"
             "    return pack(folder, 'shop', '1.0', {f: open(f).read() for f in files}, needs)\n"},
        {"wheel.json", jsonText(Json::array({files, needs}))},
        {"shop/__init__.py", ""},
        {"shop/prices.py", "from helper import VALUE\n"},
        {"tests/__init__.py", ""},
        {"tests/test_shop.py",
         "def test_price():\n    from shop.prices import VALUE\n    assert VALUE == 1\n"}};
}

} // namespace

class PythonTest : public QObject {
    Q_OBJECT

private slots:
    void aVenvIsMadeOnceForItsRequirements() {
        const WheelIndex index;
        index.add("helper", "1.0", {{"helper.py", "VALUE = 1"}});
        index.add("helper", "2.0", {{"helper.py", "VALUE = 2"}});
        const Files files{
            {"shakedown.json",
             R"({"python": {}, "requires": [{"python": "helper", "version": "<3"}]})"},
            {"pytest.ini", ""},
            {"requirements.txt", "helper==1.0\n"},
            {"test_a.py", "import helper\ndef test_one(): assert helper.VALUE == 1\n"}};
        const Scratch repository(files);
        const Run first = repository.run();
        QCOMPARE(first.verdict, Verdict::Passed);
        QCOMPARE(first.requirements.at(1).found, "1.0");
        QVERIFY(!logOfStage(Scratch(files).run(), "prepare").contains("pip install"));
        repository.write({{"requirements.txt", "helper==2.0\n"}});
        QCOMPARE(repository.run().verdict, Verdict::Failed);
        repository.write({{"requirements.txt", "helper==9.0\n"}});
        const Run lacking = repository.run();
        QCOMPARE(codeOfError(lacking), "python-setup-failed");
        VERIFY_CONTAINS(lacking.error->evidence.first(), "helper==9.0");
    }

    void whatOneBuildInstalledIsGoneForTheNext() {
        const Scratch repository(Files{
            {"shakedown.json", R"({"python": {}, "build": {"command": ["sh", "build.sh"]},
                "tests": [{"name": "t", "command": ["${python}", "-I", "-c", "import mine"]}]})"},
            {"build.sh", "touch \"$(echo \"$VIRTUAL_ENV\"/lib/python*/site-packages)/mine.py\""}});
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        repository.write({{"build.sh", "true"}});
        const Run run = repository.run();
        QCOMPARE(outline(run), "failed: t=failed/exit-code");
        QCOMPARE(run.notes.at(0).diagnosis.code, "environment-changed");
    }

    void condaIsActivatedWithItsHooksForEveryStage() {
        NEEDS_PROGRAM("micromamba")
        CondaChannel channel;
        channel.add("gen", "1.5",
                    {{"bin/gen", "#!/bin/sh\necho gen 1.5"},
                     {"etc/conda/env_vars.d/gen.json", R"({"LISTED": "listed"})"},
                     {"etc/conda/activate.d/gen.sh",
                      "echo noise\nexport HOOKED=\"$CONDA_PREFIX\"\n[ -n \"\" ] && true"}});
        const QString check =
            R"(gen && test -d "$HOOKED/conda-meta" && test "$OWN" = "listed too")";
        Files files = project(
            "execute_process(COMMAND sh check.sh WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} "
            "COMMAND_ERROR_IS_FATAL ANY)\n"
            "add_custom_target(made ALL sh check.sh WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})\n" +
            shellTest("t", check));
        files.insert(
            {{"check.sh", check},
             {"environment.yml",
              "name: mine\nchannels: [conda-forge]\ndependencies:\n  - gen=1.5\n"},
             {"paths.sh", "export OWN=\"$LISTED too\""},
             {"shakedown.json",
              R"({"python": {"activate": ["paths.sh", "paths.bat"]}, "requires": [{"tool": "gen", "version": "1.5"}]})"}});
        const Scratch repository(files);
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        const Run again = repository.run();
        QCOMPARE(again.verdict, Verdict::Passed);
        QVERIFY(!logOfStage(again, "prepare").contains("create"));
        repository.write({{"paths.sh", "echo no SDK >&2; exit 0"}});
        QCOMPARE(codeOfError(repository.run()), "script-failed");
    }

    void whatTheWheelLacksFailsAlthoughTheSourcesHaveIt() {
        const WheelIndex index;
        index.add("helper", "1.0", {{"helper.py", "VALUE = 1"}});
        const QStringList whole{"shop/__init__.py", "shop/prices.py"};
        const Scratch repository(wheelProject(whole, {"helper"}));
        const Run run = repository.run();
        QCOMPARE(outline(run), "passed: tests/test_shop.py::test_price=passed");
        repository.write(wheelProject(whole.mid(0, 1), {"helper"}));
        const Failure lacksModule = repository.run().tests.at(0).failure;
        VERIFY_CONTAINS(lacksModule.message, "shop.prices");
        QCOMPARE(lacksModule.file, "tests/test_shop.py");
        repository.write(wheelProject(whole, {}));
        VERIFY_CONTAINS(repository.run().tests.at(0).failure.message, "No module named 'helper'");
    }

    void aWheelIsTestedAlsoBesideOtherTestsOrByAScriptAmongTheSources() {
        const WheelIndex index;
        Files files = wheelProject({"shop/__init__.py"}, {});
        files.insert(project(
            "add_custom_target(wheel ALL python3 -c \"import backend; backend.build_wheel('.')\" "
            "WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} VERBATIM)\n" +
            shellTest("t", "true")));
        files.insert({{"shop/prices.py", "VALUE = 1"}, {"check.py", "import shop.prices"}});
        Json recipe{{"python", {{"kind", "none"}, {"wheel", {{"files", "shop-*.whl"}}}}}};
        files["shakedown.json"] = jsonText(recipe);
        const Scratch repository(files);
        QCOMPARE(repository.run().totals.failed, 1);
        recipe["python"]["wheel"]["tests"] = "check.py";
        recipe["tests"] = {{{"name", "script"}, {"command", {"${python}", "${source}/check.py"}}}};
        repository.write({{"shakedown.json", jsonText(recipe)}});
        QCOMPARE(outline(repository.run()), "failed: script=failed/exit-code t=passed");
    }

    void aWheelThatTheBuildDidNotWriteIsNotTested() {
        const QString folder = newFolder();
        writeFile(folder + "/old-1.0-py3-none-any.whl", "");
        outputOf(folder, "touch", {"-d", "yesterday", "old-1.0-py3-none-any.whl"});
        const Json recipe{
            {"build", {{"command", {"true"}}}},
            {"python", {{"kind", "none"}, {"wheel", {{"files", folder + "/*.whl"}}}}}};
        QCOMPARE(codeOfError(Scratch(Files{{"shakedown.json", jsonText(recipe)}}).run()),
                 "no-wheel");
    }
};

SHAKEDOWN_SUITE(PythonTest)
#include "python_test.moc"
