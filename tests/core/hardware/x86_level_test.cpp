#include "probe/x86_level.h"
#include "support/suite.h"

using namespace shakedown::probe;

namespace {

constexpr std::uint32_t all = ~0U;
constexpr Cpuid everything{all, all, all, all, all, all, all};

QString levelWithout(std::uint32_t Cpuid::* word, unsigned bit) {
    Cpuid cpuid = everything;
    cpuid.*word &= ~(1U << bit);
    return QString::fromStdString(supportIn(cpuid).level);
}

} // namespace

class X86LevelTest : public QObject {
    Q_OBJECT

private slots:
    void oneMissingFeatureCostsItsLevelAndThoseAbove() {
        QCOMPARE(levelWithout(&Cpuid::ecx1, 25), "x86-64-v4");    // AES
        QCOMPARE(levelWithout(&Cpuid::ebx7, 31), "x86-64-v3");    // AVX512VL
        QCOMPARE(levelWithout(&Cpuid::ecx1, 22), "x86-64-v2");    // MOVBE
        QCOMPARE(levelWithout(&Cpuid::ecxExtended, 0), "x86-64"); // LAHF
    }

    void registersThatTheSystemDoesNotSaveAreNotUsable() {
        Cpuid cpuid = everything;
        cpuid.savedState = 0x7;
        QCOMPARE(supportIn(cpuid).level, "x86-64-v3");
        QVERIFY(!QString::fromStdString(supportIn(cpuid).instructionSets).contains("avx512"));
        cpuid.savedState = 0x3;
        QCOMPARE(supportIn(cpuid).level, "x86-64-v2");
        QVERIFY(!QString::fromStdString(supportIn(cpuid).instructionSets).contains("avx"));
    }

    void thisCpuIsAsTheCompilersRuntimeSeesIt() {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
        const X86Support support = supportIn(readCpuid().value());
        const QStringList sets = QString::fromStdString(support.instructionSets).split(' ');
#define SAME_LEVEL(name) QCOMPARE(support.level >= name, __builtin_cpu_supports(name) != 0)
#define SAME_SET(name) QCOMPARE(sets.contains(name), __builtin_cpu_supports(name) != 0)
        SAME_LEVEL("x86-64-v2");
        SAME_LEVEL("x86-64-v3");
        SAME_LEVEL("x86-64-v4");
        SAME_SET("sse4.2");
        SAME_SET("avx2");
        SAME_SET("avx512f");
        SAME_SET("sha");
        SAME_SET("gfni");
        SAME_SET("avxvnni");
        SAME_SET("avx512vnni");
        SAME_SET("avx512bf16");
        SAME_SET("avx512fp16");
        SAME_SET("amx-tile");
#else
        QSKIP("This needs GCC on x86-64");
#endif
    }
};

SHAKEDOWN_SUITE(X86LevelTest)
#include "x86_level_test.moc"
