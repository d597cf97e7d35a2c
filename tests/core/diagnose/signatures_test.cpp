#include "diagnose/log_scan.h"
#include "diagnose/stacks.h"
#include "process/files.h"
#include "recipe/recipe_file.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

namespace {

std::vector<Sighting> sightingsOf(const QString& log, const Recipe& recipe = {}) {
    const Signatures signatures(allSignatures(recipe));
    LogScan scan(signatures, false);
    scan.read(log);
    return scan.finish();
}

/// "code(test, test) code".
QString codesIn(const QString& log, const Recipe& recipe = {}) {
    QStringList codes;
    for (const Sighting& sighting : sightingsOf(log, recipe)) {
        QStringList tests;
        for (const TestId& test : sighting.cause.tests) {
            tests << test.name;
        }
        codes << sighting.cause.diagnosis.code +
                     (tests.isEmpty() ? "" : "(" + tests.join(", ") + ")");
    }
    return codes.join(' ');
}

/// "title: function place, function place | title: ...".
QString stacksTextOf(const QString& report) {
    QStringList stacks;
    for (const Stack& stack : stacksIn(report.split('\n'))) {
        QStringList frames;
        for (const Frame& frame : stack.frames) {
            frames << (frame.function + " @" + placeOf(frame)).trimmed();
        }
        stacks << stack.title + ": " + frames.join("; ");
    }
    return stacks.join(" | ");
}

const QMap<QString, QStringList> logsByCode{
    {"missing-library",
     {"Exit code 0xc0000135\n***Exception:   0.01 sec", "exited with code -1073741515.",
      "Result: 3221225781",
      "./t: error while loading shared libraries: libx.so.1: cannot open shared object "
      "file: No such file or directory",
      "0024:err:module:import_dll Library a.dll (which is needed by L\"Z:\\\\t.exe\") not "
      "found"}},
    {"wrong-library",
     {"Exit code 0xC0000139", "code -1073741511", "3221225785",
      "./t: /lib/libstdc++.so.6: version `GLIBCXX_3.4.32' not found (required by ./t)",
      "t: relocation error: libx.so: symbol _Z1fv version V_2 not defined in file liby.so",
      "shared libraries: /a/libx.so: file too short",
      "./t: symbol lookup error: ./t: undefined symbol: _Z1fv"}},
    {"wrong-architecture",
     {"(0xc000007b)", "-1073741701", "3221225595",
      "./t: error while loading shared libraries: libx.so: wrong ELF class: ELFCLASS32"}},
    {"illegal-instruction",
     {"Illegal instruction (core dumped)", "signal SIGILL", "0xC000001D", "-1073741795",
      "3221225501", "\t  3 - conv (ILLEGAL)"}},
    {"cpu-features-unused",
     {"The TensorFlow library wasn't compiled to use AVX2 instructions, but these are "
      "available"}},
    {"gpu-unavailable",
     {"CUDA driver version is insufficient for CUDA runtime version",
      "no CUDA-capable device is detected", "vkCreateInstance: VK_ERROR_INCOMPATIBLE_DRIVER"}},
    {"gpu-no-kernel-image",
     {"no kernel image is available for execution on the device",
      "hipErrorNoBinaryForGpu: Unable to find code object", "error: unsupported PTX version"}},
    {"gpu-fault",
     {"an illegal memory access was encountered", "CUDA error: misaligned address",
      "device-side\u00a0assert triggered"}},
    {"gpu-out-of-memory",
     {"CUDA out of memory. Tried to allocate 2 GiB", "CUDA error: out of memory",
      "hipErrorOutOfMemory"}},
    {"compiler-out-of-memory",
     {"{standard input}:9: Error: unknown pseudo-op: `.lbe'\nc++: fatal error: Killed "
      "signal terminated program cc1plus",
      "virtual memory exhausted: Cannot allocate memory",
      "nvcc error   : 'cicc' died due to signal 9 (Kill signal)"}},
    {"path-too-long",
     {"x.targets(381,5): error MSB3491: Could not write lines to file",
      "fatal error C1083: Cannot open compiler generated file: '': Invalid argument"}},
    {"dependency-failed",
     {"CMake Error at vcpkg.cmake:892 (message):\n  vcpkg install failed.  See logs"}},
    {"download-failed",
     {"FAILED: fmt-populate-prefix/src/fmt-populate-stamp/fmt-populate-download /b/_deps",
      "make[2]: *** [CMakeFiles/fmt-populate.dir/build.make:100: src/fmt-populate-download] Error "
      "1",
      "CMake Error at /b/CMakeFiles/fc-stamp/dep/download-dep.cmake:163 (message):",
      "CMake Error at /b/CMakeFiles/fc-tmp/dep/dep-gitclone.cmake:50 (message):"}},
    {"missing-package",
     {"CMake Error at Find.cmake:230 (message):\n  Could NOT find ZLIB (missing: "
      "ZLIB_LIBRARY)",
      "CMake Error at CMakeLists.txt:3 (find_package):\n  By not providing "
      "\"FindX.cmake\"\n\n  Could not find a package configuration file provided by \"X\" "
      "with any",
      "CMake Error: Could NOT find X", "#8 1.2 CMake Error at x:\n#8 1.3   Could NOT find X",
      "meson.build:3:0: ERROR: Dependency \"z\" not found"}},
    {"missing-submodule", {"  does not contain a CMakeLists.txt file."}},
    {"cmake-too-new", {"  Compatibility with CMake < 3.5 has been removed from CMake."}},
    {"missing-locale", {"  what():  locale::facet::_S_create_c_locale name not valid"}},
    {"sanitizer",
     {"==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1",
      "WARNING: ThreadSanitizer: data race (pid=1)",
      "a.c:1:2: runtime error: load of misaligned address 0x1 for type 'int'",
      "========= Invalid __global__ write of size 4 bytes"}},
    {"disk-full", {"fatal error: error writing to /tmp/a.s: No space left on device"}},
    {"merge-conflict", {"CONFLICT (content): Merge conflict in a.c"}},
    {"checksum-mismatch",
     {"-- SHA256 hash of\n    /x/a.zip\n  does not match expected value",
      "sha256sum: WARNING: 1 computed checksum did NOT match"}}};

} // namespace

class SignaturesTest : public QObject {
    Q_OBJECT

private slots:
    void eachKnownFailureHasItsCode_data() {
        QTest::addColumn<QStringList>("logs");
        for (const auto& [code, logs] : logsByCode.asKeyValueRange()) {
            QTest::newRow(qPrintable(code)) << logs;
        }
    }

    void eachKnownFailureHasItsCode() {
        QFETCH(QStringList, logs);
        for (const QString& log : std::as_const(logs)) {
            QCOMPARE(log + " " + codesIn(log), log + " " + QTest::currentDataTag());
            const QString stamped =
                QString("\n" + log)
                    .replace("\n", "\r\nci\tTest\t2026-01-02T03:04:05.6789012Z \x1b[31m");
            QCOMPARE(log + " " + codesIn(stamped), log + " " + QTest::currentDataTag());
        }
    }

    void aHarmlessMentionRaisesNothing() {
        for (const char* log :
             {"-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)\nCMake Error at a:1 "
              "(message):\n  Other",
              "CMake Error at a:1 (message):\n  Other\n-- Could NOT find Doxygen (missing: X)",
              "CMake Warning at a:1 (find_package):\n  Could not find a package configuration file "
              "provided by \"X\" with any",
              "Compatibility with CMake < 3.10 will be removed from a future version of CMake.",
              "no CUDA-capable device is detected, falling back to the CPU",
              "   12 |     case cudaErrorNoDevice:",
              "ld.lld: error: undefined symbol: f",
              "a.c:1:18: error: use of undeclared identifier 'SIGILL'\nint main() { return SIGILL; "
              "}",
              "a.cu(3): warning C4062: enumerator 'cudaErrorMemoryAllocation' is not handled",
              "HEAD is now at 1a2b3c4 Fix illegal memory access in softmax",
              "CMake Error at a:1:\n  Other\nCMake Warning at a:2:\n  Could NOT find X",
              "1/1 Test #1: t ...***Failed 1 sec\nCUDA out of memory\n    Start 1: t\n    Test #1: "
              "t ... Passed\n100% tests passed",
              "XFAIL t.py::a reason: CUDA out of memory\n=== 3 passed, 1 xpassed in 1s ===",
              "t.py:3: UserWarning: Found no NVIDIA driver\n=== 1 failed in 1s ===",
              "error MSB3491: Could not write lines to file. Access to the path 'x' is denied.",
              "/x/cuda/host.cpp:3: malloc failed: out of memory\nBus error: misaligned address",
              "fetching row 3\nresult 4 does not match expected value 5\nshmget: No space left on "
              "device",
              "#8 1.2 1: CUDA out of memory\n#8 1.3 1/2 Test #1: t ... Passed",
              "[ RUN      ] Errors.SIGILL\nan illegal memory access was encountered\n[       OK ] "
              "Errors.SIGILL (1 ms)\n[  FAILED  ] Other.Case",
              "    Start 1: SIGILL\n1: CUDA error: out of memory\n1/2 Test #1: SIGILL ....   "
              "Passed  0.1 sec\n2/2 Test #2: b ...***Failed 0.1 sec",
              "a.c:1:2: runtime error: shift exponent 40\n100% tests passed, 0 tests failed out of "
              "3",
              "tests/t.py::test_x[SIGILL] PASSED [ 50%]",
              "CUDA out of memory, as intended\n===== 3 passed in 0.1s ====="}) {
            QCOMPARE(log + codesIn(log), QString(log));
        }
    }

    void aFailureIsNotExcusedByWhatPassesLater() {
        QCOMPARE(codesIn("[ RUN      ] A.b\nWARNING: ThreadSanitizer: data race (pid=1)\n[       "
                         "OK ] A.b\n[  PASSED  ] 1 test."),
                 "sanitizer");
        QCOMPARE(codesIn("No space left on device\nninja: build stopped\n100% tests passed, 0 "
                         "tests failed out of 3"),
                 "disk-full");
    }

    void anotherProgramsSummaryExcusesNoFailure() {
        QCOMPARE(codesIn("t: error while loading shared libraries: a.so: cannot open shared object "
                         "file\n[  PASSED  ] 3 tests."),
                 "missing-library");
        for (const char* end : {"[  FAILED  ] 1 test, listed below:", "Fail:  1",
                                "ERROR: Job failed", "make: *** [check] Error 1"}) {
            QCOMPARE(
                codesIn(
                    QString("/skiplist/a.cu:1: no CUDA-capable device\n[  PASSED  ] 1 test.\n") +
                    end),
                "gpu-unavailable");
        }
        QCOMPARE(codesIn("1/1 Test #1: t ...***Exception: Illegal\n0% tests passed, 1 tests "
                         "failed\n100% tests passed"),
                 "illegal-instruction(t)");
    }

    void cTestsLogSaysWhichTestsACauseFails() {
        QCOMPARE(
            codesIn(
                "1/3 Test #1: a b ......Exit code 0xc0000135\n***Exception:   0.01 sec\n    Start "
                "2: c\n"
                "2/3 Test #2: c ......Exit code 0xc0000135\n***Exception:   0.01 sec\n"
                "3/3 Test #3: d ......***Exception: Illegal  0.01 sec\n"
                "0% tests passed, 3 tests failed out of 3\n\t  1 - a b (Exit code 0xc0000135\n)"),
            "missing-library(a b, c) illegal-instruction(d)");
        QCOMPARE(codesIn("1: device-side assert triggered\n2: device-side assert triggered\n"
                         "1/2 Test #2: b ...   Passed 1 sec\n2/2 Test #1: a ...***Failed 1 sec"),
                 "gpu-fault(a)");
    }

    void aLogIsReadInAnyUnicodeEncodingAndAcrossItsPieces() {
        const QTemporaryDir folder;
        const QString log =
            QString("é\r\n").repeated(21'840) + "CMake Error at x:\r\n  Could NOT find Zé\r\n";
        const Signatures signatures(allSignatures({}));
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            writeFile(folder.filePath("log"),
                      QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(log));
            LogScan scan(signatures, false);
            scan.readFile(folder.filePath("log"), {});
            QCOMPARE(scan.finish().at(0).cause.diagnosis.evidence,
                     QStringList("Could NOT find Zé"));
        }
    }

    void aRecipesOwnSignatureComesFirstAndSurvivesSaving() {
        const Recipe recipe = parseRecipe(
            "{\"signatures\": [{\"code\": \"licence\", \"pattern\": \"seat (?<n>\\\\d+).*space "
            "left\",\n"
            "    \"summary\": \"Seat {n} {x}\", \"advice\": false, \"fix\": {\"title\": \"Take "
            "{n}\", \"env\": {\"SEAT\": \"${build}/{n}\"}, \"jobs\": 2}}]}",
            "r");
        const Cause cause = sightingsOf("seat 7: No space left on device", recipe).at(0).cause;
        QCOMPARE(cause.diagnosis.code + " " + cause.title, "licence Seat 7 {x}");
        QCOMPARE(
            cause.fixes,
            (QList<Fix>{{.title = "Take 7", .environment = {{"SEAT", "${build}/7"}}, .jobs = 2}}));
        QVERIFY(parseRecipe(recipeText(recipe), "r") == recipe);
        for (const QByteArray rest :
             {"\"pattern\": \"(\"", "\"pattern\": \"a*\"", "\"pattern\": \"\\bx\"",
              "\"patern\": \"a\"", "\"pattern\": \"a\", \"advice\": \"yes\"",
              "\"pattern\": \"a\", \"fix\": {\"jobs\": 1}"}) {
            QCOMPARE(errorCodeOf([&] {
                         parseRecipe("{\"signatures\": [{\"code\": \"c\", \"summary\": \"s\", " +
                                         rest + "}]}",
                                     "r");
                     }),
                     "bad-recipe");
        }
    }

    void whatARealGpuPrintedIsKnown() {
        const QString path = SHAKEDOWN_SOURCE_DIR "/../shared/gpu/recorded.txt";
        if (!QFile::exists(path)) {
            QSKIP("The recorded output is not beside this checkout");
        }
        QStringList codes;
        for (const QString& command : QString(readFile(path)).split("\n$ ").mid(1)) {
            const std::vector<Sighting> found = sightingsOf(command.section('\n', 1));
            codes << (found.empty() ? "-" : found.front().cause.diagnosis.code.section('-', -1));
        }
        QCOMPARE(codes.join(' '),
                 "- - fault - fault fault - memory image - image unavailable image image sanitizer "
                 "sanitizer fault memory fault - unavailable");
    }

    void stacksAreReadAsEachToolPrintsThem() {
        QCOMPARE(stacksTextOf("==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 "
                              "at pc 0x55 bp 0x7f\n"
                              "READ of size 4 at 0x60 thread T0\n"
                              "    #0 0x55 in int k::last<int>(std::vector<int> const&, int "
                              "(*)(int)) /my dir/a.cpp:6:95\n"
                              "    #1 0x7f in __libc_start_main csu/../csu/libc-start.c:360:3\n"
                              "    #2 0x55 in _start (/t/a+0x26390) (BuildId: 3142)\n\nallocated "
                              "by thread T0 here:\n"
                              "    #0 0x7f in operator new(unsigned long) C:\\my "
                              "src\\new.cpp:95\nSUMMARY: x\n    #0 0x1 in later a.c:1"),
                 "READ of size 4 at 0x60 thread T0: int k::last<int>(std::vector<int> const&, int "
                 "(*)(int)) @/my dir/a.cpp:6; "
                 "__libc_start_main @csu/../csu/libc-start.c:360; _start @/t/a | allocated by "
                 "thread T0 here: operator new(unsigned long) @C:\\my src\\new.cpp:95");
        QCOMPARE(stacksTextOf("  Write of size 4 by thread T1:\n    #0 operator() /a.cpp:10 "
                              "(t+0x12e5)\n    #1 <null> <null> (libstdc++.so.6+0xd44a2)"),
                 "Write of size 4 by thread T1: operator() @/a.cpp:10; <null> @libstdc++.so.6");
        QCOMPARE(stacksTextOf("my dir/a.c:11:30: runtime error: shift\nthe test goes on"),
                 "shift: @my dir/a.c:11");
        QCOMPARE(
            stacksTextOf("========= Invalid __global__ write of size 4 bytes\n=========     at "
                         "f(int *)+0x70 in k.cu:9\n"
                         "=========     by thread (63,0,0) in block (0,0,0)\n=========     Saved "
                         "host backtrace up to driver entry point at kernel launch time\n"
                         "=========         Host Frame: main in k.cu:20 [0x8e1] in k\n========= "
                         "\n========= Program hit"),
            "Invalid __global__ write of size 4 bytes: f(int *) @k.cu:9 | Saved host backtrace up "
            "to driver entry point at kernel launch time: main @k.cu:20");
        QCOMPARE(stacksTextOf("#0  0x55 in crash (p=..., s=...) at /my dir/a.cpp:7\n#1  0x7f in "
                              "f(int) () from /lib/x.so\n#2  0x55 in main ()"),
                 ": crash @/my dir/a.cpp:7; f(int) @/lib/x.so; main @");
        QCOMPARE(stacksTextOf("  * frame #0: 0x55 p`crash(int*, char const*) at /my dir/a.cpp:7\n  "
                              "  frame #1: 0x55 p`_start"),
                 ": crash(int*, char const*) @/my dir/a.cpp:7; _start @p");
    }
};

SHAKEDOWN_SUITE(SignaturesTest)
#include "signatures_test.moc"
