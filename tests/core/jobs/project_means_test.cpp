#include "jobs/fixes.h"
#include "process/files.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// An archive of a CMake project whose test passes if it is of `version`, as 1.0 is.
QByteArray fetchedArchive(const QString& version) {
    const QString folder = newFolder() + "/fmt";
    writeFile(folder + "/CMakeLists.txt", shellTest("fmt", "test " + version + " = 1.0").toUtf8());
    return archiveOfFolder(folder);
}

Files fetching(const QUrl& url) {
    return project("option(APP_USE_SYSTEM_ZLIB \"\" OFF)\noption(APP_USE_SYSTEM_FMT \"\" OFF)\n"
                   "if(APP_USE_SYSTEM_FMT)\n" +
                   shellTest("system", "true") +
                   "else()\ninclude(FetchContent)\nFetchContent_Declare(fmt URL " + url.toString() +
                   ")\nFetchContent_MakeAvailable(fmt)\nendif()");
}

Files needingGreeting() {
    return project("find_package(greeting CONFIG REQUIRED)\n" + shellTest("t", "true"), "C");
}

} // namespace

class ProjectMeansTest : public QObject {
    Q_OBJECT

private slots:
    void fetchContentDownloadsOnceForAllWorkspaces() {
        HttpServer server;
        server.serve("/fmt-1.0.tar.gz", fetchedArchive("1.0"));
        server.serve("/fmt-2.0.tar.gz", fetchedArchive("2.0"));
        const Scratch repository(fetching(server.url("/fmt-1.0.tar.gz")));
        QCOMPARE(outline(repository.run()), "passed: fmt=passed");
        QCOMPARE(outline(Scratch(fetching(server.url("/fmt-1.0.tar.gz"))).run()),
                 "passed: fmt=passed");
        QCOMPARE(server.requestCount(), 1);
        repository.write(fetching(server.url("/fmt-2.0.tar.gz")));
        QCOMPARE(outline(repository.run()), "failed: fmt=failed/exit-code");
    }

    void whatMayMoveIsFetchedAgain() {
        HttpServer server;
        server.serve("/main.tar.gz", fetchedArchive("1.0"));
        const Scratch repository(fetching(server.url("/main.tar.gz")));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        server.serve("/main.tar.gz", fetchedArchive("2.0"));
        QCOMPARE(repository.run({.clean = true}).verdict, Verdict::Failed);
    }

    void aTagIsClonedOnce() {
        std::optional<Scratch> library(project(shellTest("cloned", "true")));
        library->git("tag v1.2.0");
        const Files files =
            project("include(FetchContent)\nFetchContent_Declare(Lib GIT_REPOSITORY \"" +
                    library->url() + "\" GIT_TAG v1.2.0)\nFetchContent_MakeAvailable(Lib)");
        QCOMPARE(outline(Scratch(files).run()), "passed: cloned=passed");
        library.reset();
        QCOMPARE(outline(Scratch(files).run()), "passed: cloned=passed");
    }

    void aFailedDownloadIsNamedAndTheSystemsCopyOffered() {
        const HttpServer server;
        for (const char* file : {"/fmt-3.0.tar.gz", "/main.tar.gz"}) {
            const Scratch repository(fetching(server.url(file)));
            const Run run = repository.run();
            QCOMPARE(codeOfError(run), "download-failed");
            VERIFY_CONTAINS(run.error->summary, "downloads fmt");
            const QList<Fix> fixes = run.causeOfError()->fixes;
            QCOMPARE(fixes.size(), 1);
            QCOMPARE(
                outline(repository.run(applyFix(Project(repository.path()), {}, {}, fixes[0]))),
                "passed: system=passed");
        }
    }

    void aVcpkgManifestIsHonouredWhereVcpkgIsInstalled() {
        Files files = needingGreeting();
        files["vcpkg.json"] = R"({"dependencies": ["greeting"]})";
        const Scratch repository(files);
        const QString root = newFolder();
        const Run without =
            repository.run({.environment = {{"VCPKG_ROOT", root}}, .uses = {{"vcpkg", "system"}}});
        QCOMPARE(codeOfError(without), "missing-package");
        QCOMPARE(without.causeOfError()->fixes.at(0).uses["vcpkg"], "vcpkg");
        // It stands in for a clone, whose ports come from the network.
        writeTool(root + "/vcpkg", "vcpkg package management program version 2024-04-23");
        writeFile(root + "/installed/greetingConfig.cmake", "");
        writeFile(root + "/scripts/buildsystems/vcpkg.cmake",
                  "list(APPEND CMAKE_PREFIX_PATH \"$ENV{VCPKG_ROOT}/installed\")");
        const Run with =
            repository.run({.environment = {{"PATH", root + ":" + qEnvironmentVariable("PATH")}}});
        QCOMPARE(outline(with), "passed: t=passed");
        QCOMPARE(with.dependencies.at(0).kind, ChoiceKind::Vcpkg);
    }

    void conanInstallsWhatTheConanfileLists() {
        const ScopedVariable path("PATH",
                                  qEnvironmentVariable("PATH") + ":" SHAKEDOWN_CONAN_FOLDER);
        NEEDS_PROGRAM("conan")
        const QString folder = newFolder();
        const ScopedVariable home("CONAN_HOME", folder + "/home");
        writeFile(folder + "/conanfile.py",
                  "from conan import ConanFile\nclass Greeting(ConanFile):\n"
                  "    name = 'greeting'\n    version = '1.0'\n"
                  "    def package_info(self):\n        self.cpp_info.includedirs = []\n"
                  "        self.runenv_info.define('GREETING', 'hello')\n");
        outputOf(folder, "conan", {"remote", "remove", "*"});
        outputOf(folder, "conan", {"export", "."});
        Files files = project("find_package(greeting CONFIG REQUIRED)\n" +
                                  shellTest("t", "test $GREETING = hello"),
                              "C");
        files["conanfile.txt"] = "[requires]\ngreeting/1.0\n";
        const Scratch repository(files);
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        VERIFY_CONTAINS(logOfStage(repository.run(), "configure"), "Nothing has changed");
        QVERIFY(!QFile::exists(folder + "/home/profiles/default"));
        QCOMPARE(codeOfError(repository.run({.uses = {{"conan", "system"}}})), "missing-package");
    }
};

SHAKEDOWN_SUITE(ProjectMeansTest)
#include "project_means_test.moc"
