// Real programs and libraries. For ELF the real loader is the judge of what the doctor says.
#include "diagnose/library_doctor.h"
#include "diagnose/wrapped_program.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// A folder of programs. `app` calls `mid`, which calls `leaf`.
class Binaries {
public:
    [[nodiscard]] QString at(const QString& path) const {
        return m_folder.filePath("my dir/" + path);
    }

    void elf(const QString& output, const QByteArray& code, const QString& options) const {
        compile("gcc", output, code,
                options + (output.endsWith(".so")
                               ? " -shared -fPIC -Wl,-soname," + output.section('/', -1)
                               : " -Wl,--allow-shlib-undefined"));
    }

    void elfChain(const QString& midOptions, const QString& appOptions) const {
        elf("deps/libleaf.so", "int leaf() { return 0; }", "");
        elf("lib/libmid.so", "int leaf(); int mid() { return leaf(); }",
            "-Ldeps -lleaf " + midOptions);
        elf("bin/app", "int mid(); int main() { return mid(); }",
            "-Llib -lmid -Wl,-rpath-link,deps " + appOptions);
    }

    /// With no C library, so that any architecture can be built.
    void pe(const QString& output, const QByteArray& code, const QString& options = {},
            const QString& machine = "x86_64") const {
        compile("clang", output,
                "#define OUT __declspec(dllexport)\nint start() { return 1; }\n" + code,
                options + " --target=" + machine + "-w64-mingw32 -fuse-ld=lld -nostdlib -Wl,-e," +
                    (machine == "i686" ? "_start" : "start") +
                    (output.endsWith(".dll") ? " -shared -Wl,--out-implib," + output + ".a" : ""));
    }

    [[nodiscard]] Command command(const QString& program, const Variables& environment = {}) const {
        return {at(program), {}, at(""), environment};
    }

    [[nodiscard]] std::optional<Cause> examine(const Command& command) const {
        return LibraryDoctor({at("")}, {}, {}).examine(command);
    }

    /// "code: chain; first folder to add", or "ok".
    [[nodiscard]] QString verdictOn(const Command& command) const {
        const std::optional<Cause> cause = examine(command);
        return !cause ? "ok"
                      : cause->diagnosis.code + ": " + cause->diagnosis.evidence.at(0) + "; " +
                            cause->fixes.value(0).libraryFolders.join(' ').remove(at(""));
    }

    [[nodiscard]] QString checkedVerdictOn(const Command& command) const {
        const QString verdict = verdictOn(command);
        return capture(command, {}).end.succeeded() == (verdict == "ok")
                   ? verdict
                   : "the loader disagrees: " + verdict;
    }

private:
    void compile(const QString& compiler, const QString& output, const QByteArray& code,
                 const QString& options) const {
        writeFile(at("source.c"), code);
        makeFolder(QFileInfo(at(output)).path());
        outputOf(at(""), compiler,
                 QStringList{"source.c", "-o", output} + options.split(' ', Qt::SkipEmptyParts));
    }

    QTemporaryDir m_folder;
};

} // namespace

class LibraryDoctorTest : public QObject {
    Q_OBJECT

private slots:
    void anRpathIsInheritedAndARunpathIsNot() {
        const Binaries files;
        const QString both = "-Wl,-rpath,$ORIGIN/../lib:${ORIGIN}/../deps";
        files.elfChain("", both + ",--disable-new-dtags");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app")), "ok");
        QFile::link(files.at("bin/app"), files.at("link"));
        QCOMPARE(files.checkedVerdictOn(files.command("link")), "ok");
        files.elfChain("-Wl,-rpath,/nowhere,--enable-new-dtags", both + ",--disable-new-dtags");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app")),
                 "missing-library: app → libmid.so → libleaf.so; deps");
        files.elfChain("", both + ",--enable-new-dtags");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app")),
                 "missing-library: app → libmid.so → libleaf.so; deps");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "deps"}})),
                 "ok");
    }

    void oneFixHasEveryFolderThatIsNeededAndNoStub() {
        const Binaries files;
        files.elfChain("", "");
        writeFile(files.at("a/stubs/libmid.so"), readFile(files.at("lib/libmid.so")));
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app")),
                 "missing-library: app → libmid.so; lib deps");
        QCOMPARE(files.examine(files.command("bin/app"))->fixes.size(), 1);
    }

    void anOlderCopyThatComesFirstIsNamed() {
        const Binaries files;
        files.elfChain("", "-Wl,-rpath,$ORIGIN/../lib");
        files.elf("old/libleaf.so", "int least() { return 0; }", "");
        const Command shadowed = files.command("bin/app", {{"LD_LIBRARY_PATH", "old:deps"}});
        QCOMPARE(files.checkedVerdictOn(shadowed),
                 "wrong-library: app → libmid.so → libleaf.so; deps");
        VERIFY_CONTAINS(files.examine(shadowed)->diagnosis.summary,
                        "lacks leaf, which libmid.so needs");

        writeFile(files.at("v1"), "V1 { global: leaf; };");
        writeFile(files.at("v2"), "V2 { global: leaf; };");
        files.elf("old/libleaf.so", "int leaf() { return 0; }", "-Wl,--version-script,v1");
        files.elf("deps/libleaf.so", "int leaf() { return 0; }", "-Wl,--version-script,v2");
        files.elf("lib/libmid.so", "int leaf(); int mid() { return leaf(); }", "-Ldeps -lleaf");
        writeFile(files.at("both"), "V1 { global: leaf; }; V2 { global: other; };");
        files.elf("mixed/libleaf.so", "int leaf() { return 0; } void other() {}",
                  "-Wl,--version-script,both");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "mixed"}})),
                 "wrong-library: app → libmid.so → libleaf.so; deps");
        files.elf("lib/libmid.so", "int leaf(); int mid() { return leaf(); }",
                  "-Ldeps -lleaf -Wl,-rpath,$ORIGIN/../old,--disable-new-dtags");
        const Command pinned = files.command("bin/app", {{"LD_LIBRARY_PATH", "deps"}});
        QCOMPARE(files.checkedVerdictOn(pinned), "wrong-library: app → libmid.so → libleaf.so; ");
        const Cause cause = files.examine(pinned).value();
        VERIFY_CONTAINS(cause.diagnosis.summary, "lacks V2");
        VERIFY_CONTAINS(cause.diagnosis.remedy,
                        "LD_LIBRARY_PATH cannot help: this copy is in an RPATH");
        QVERIFY(!cause.folderHelps);
    }

    void aLibraryOfTheWrongClassIsPassedOver() {
        const Binaries files;
        files.elfChain("", "-Wl,-rpath,$ORIGIN/../lib");
        files.elf("x86/libleaf.so", "int leaf() { return 0; }", "-m32 -nostdlib");
        QCOMPARE(files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "x86"}})),
                 "wrong-architecture: app → libmid.so → libleaf.so; deps");
        QCOMPARE(
            files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "x86:deps"}})),
            "ok");
        writeFile(files.at("x86/libleaf.so"), QByteArray("version https://git-lfs").repeated(9));
        QCOMPARE(
            files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "x86:deps"}})),
            "wrong-library: app → libmid.so → libleaf.so; deps");
    }

    void aProgramIsNoLibraryAndABuildForNewerProcessorsIsOne() {
        const Binaries files;
        files.elfChain("", "-Wl,-rpath,$ORIGIN/../lib");
        files.elf("pie/program", "int main() {}", "");
        QFile::rename(files.at("pie/program"), files.at("pie/libleaf.so"));
        VERIFY_CONTAINS(
            files.checkedVerdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "pie"}})).left(14),
            "wrong-library:");
        writeFile(files.at("new/glibc-hwcaps/x86-64-v2/libleaf.so"),
                  readFile(files.at("deps/libleaf.so")));
        QCOMPARE(files.verdictOn(files.command("bin/app", {{"LD_LIBRARY_PATH", "new"}})), "ok");
    }

    void windowsSearchesTheProgramsFolderBeforePath() {
        const Binaries files;
        files.pe("deps/Leaf.dll", "OUT int leaf() { return 0; }");
        files.pe("old/LEAF.dll", "OUT int least() { return 0; }");
        files.pe("x86/leaf.dll", "OUT int leaf() { return 0; }", {}, "i686");
        files.pe("gone/api-ms-win-core-x-l1-1-0.dll", "OUT int core() { return 0; }");
        files.pe("bin/mid.dll", "int leaf(), core(); OUT int mid() { return leaf() + core(); }",
                 "deps/Leaf.dll.a gone/api-ms-win-core-x-l1-1-0.dll.a");
        files.pe("bin/app.exe", "int mid(); OUT int go() { return mid(); }", "bin/mid.dll.a");
        const auto with = [&files](const QString& path) {
            return files.command("bin/app.exe", {{"Path", path}});
        };
        const QString chain = "app.exe → mid.dll → Leaf.dll; ";
        QCOMPARE(files.verdictOn(with("")), "missing-library: " + chain + "deps");
        QCOMPARE(files.examine(with(""))->fixes.size(), 1);
        QCOMPARE(files.verdictOn(with("x86")), "wrong-architecture: " + chain + "deps");
        QCOMPARE(files.verdictOn(with("x86;\"deps\"")), "ok");
        QCOMPARE(files.verdictOn(with("old:deps")), "wrong-library: " + chain + "deps");

        QFile::copy(files.at("old/LEAF.dll"), files.at("bin/leaf.dll"));
        QCOMPARE(files.verdictOn(with("deps")), "wrong-library: " + chain);
        VERIFY_CONTAINS(files.examine(with("deps"))->diagnosis.remedy,
                        "PATH cannot help: this copy is in the program's own folder");
        QFile::remove(files.at("bin/leaf.dll"));
        writeFile(files.at("wine/drive_c/windows/system32/leaf.dll"),
                  readFile(files.at("old/LEAF.dll")));
        const Command underWine =
            files.command("bin/app.exe", {{"WINEPREFIX", files.at("wine")},
                                          {"WINEPATH", "Z:" + files.at("deps")}});
        VERIFY_CONTAINS(files.examine(underWine)->diagnosis.remedy,
                        "this copy is in Windows' own folders");
    }

    void aDelayLoadIsAdviceAndAForwardedExportIsNeeded() {
        const Binaries files;
        files.pe("deps/leaf.dll", "OUT int leaf() { return 0; }");
        files.pe("bin/late.exe",
                 "int leaf(); void __delayLoadHelper2() {} OUT int go() { return leaf(); }",
                 "deps/leaf.dll.a -Wl,--delayload,leaf.dll");
        const Cause late = files.examine(files.command("bin/late.exe")).value();
        QVERIFY(late.advice && late.libraries.at(1).delayed);

        writeFile(files.at("mid.def"), "EXPORTS\nmid = leaf.leaf\nnumbered = start @7 NONAME\n");
        files.pe("bin/mid.dll", "", "mid.def");
        files.pe("bin/app.exe",
                 "int mid(), numbered(); OUT int go() { return mid() + numbered(); }",
                 "bin/mid.dll.a");
        QCOMPARE(files.verdictOn(files.command("bin/app.exe")),
                 "missing-library: app.exe → mid.dll → leaf.dll; deps");
        files.pe("bin/mid.dll", "OUT int mid() { return 0; }");
        VERIFY_CONTAINS(files.examine(files.command("bin/app.exe"))->diagnosis.summary, "lacks #7");
    }

    void theProgramIsFoundBehindItsWrapper() {
        const Binaries files;
        files.elf("bin/app", "int main() {}", "");
        const QString app = files.at("bin/app");
        writeFile(files.at("run.cmake"),
                  "set(EXE \"${CMAKE_CURRENT_LIST_DIR}/bin/app\")\nexecute_process(COMMAND "
                  "\"${EXE}\" ${ARGS} "
                  "WORKING_DIRECTORY bin RESULT_VARIABLE r)\nif(NOT r EQUAL 0)\nendif()\n");
        writeFile(files.at("t.py"), "name = 'bin/app'\n");
        writeFile(files.at("clever.cmake"), "include(elsewhere)\n");
        writeFile(files.at("run.sh"),
                  "#!/bin/sh\nexport LD_LIBRARY_PATH=$X\nexec bin/app x \"$@\"\n");
        const QMap<QString, QStringList> wrappers{
            {"bin/app a b in bin exact", {"cmake", "-DARGS=a;b", "-P", "run.cmake"}},
            {"bin/app  in ", {"cmake", "-D", "TEST_EXECUTABLE=" + app, "-P", "clever.cmake"}},
            {"bin/app a in  A=1 exact", {"cmake", "-E", "env", "A=1", app, "a"}},
            {"bin/app y in  exact", {"sh", "-c", "set -e; '" + app + "' y"}},
            {"bin/app z in ", {"sh", "-c", "test -f x && bin/app z"}},
            {"bin/app x in ", {files.at("run.sh")}},
            {"python3 t.py in  exact", {"python3", "t.py"}}};
        for (const auto& [expected, words] : wrappers.asKeyValueRange()) {
            const WrappedProgram found = programBehind({words.first(), words.mid(1), files.at("")},
                                                       {files.at("").chopped(1)});
            const Command& command = found.command;
            QString text =
                command.program + " " + command.arguments.join(' ') + " in " + command.directory;
            text += command.environment.contains("A") ? " A=" + command.environment["A"] : "";
            QCOMPARE(text.remove(files.at("")) + (found.exact ? " exact" : ""), expected);
        }
    }

    void otherVersionsAreLookedForBesideADependencyButNotAllOverTheSystem() {
        QCOMPARE(installationsAround("/deps/cudnn-9/lib/x64/cudnn.lib"),
                 (QStringList{"/deps/cudnn-9", "/deps"}));
        QCOMPARE(installationsAround("/opt/x/lib/cmake/x/xConfig.cmake"),
                 (QStringList{"/opt/x", "/opt"}));
        QCOMPARE(installationsAround("/usr/local/cuda/bin/nvcc"), QStringList("/usr/local/cuda"));
        QCOMPARE(installationsAround("/usr/lib/x86_64-linux-gnu/libz.so"), QStringList());
    }
};

SHAKEDOWN_SUITE(LibraryDoctorTest)
#include "library_doctor_test.moc"
