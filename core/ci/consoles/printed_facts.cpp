#include "ci/consoles/printed_facts.h"

#include "ci/consoles/line_tests.h"

#include <QRegularExpression>

#include <array>

namespace shakedown::consoles {
namespace {

struct FactForm {
    QStringView start;
    const char* rest; ///< A pattern that captures the value.
    const char* name;
    /// What a build says that it uses outranks what a tool on the PATH says of itself.
    int rank = 1;
    const char* maker = ""; ///< As CMake calls it.
};

constexpr const char* afterBrackets = R"(.*\) (\d+(?:\.\d+)+))";
constexpr const char* dottedNumber = R"((\d+(?:\.\d+)+))";
constexpr const char* compilerFact = machine_fact::compiler;

constexpr std::array factForms{
    FactForm{u"-- The CXX compiler identification is ", R"((\w+ [\d.]+))", compilerFact, 4},
    FactForm{u"-- The C compiler identification is ", R"((\w+ [\d.]+))", compilerFact, 3},
    FactForm{u"-- The CUDA compiler identification is ", R"(NVIDIA ([\d.]+))", "CUDA", 2},
    FactForm{u"C++ compiler for the host machine: ", R"(.*?\(gcc ([\d.]+))", compilerFact, 3,
             "GNU "},
    FactForm{u"C++ compiler for the host machine: ", R"(.*?\(clang ([\d.]+))", compilerFact, 3,
             "Clang "},
    FactForm{u"C compiler for the host machine: ", R"(.*?\(gcc ([\d.]+))", compilerFact, 2, "GNU "},
    FactForm{u"C compiler for the host machine: ", R"(.*?\(clang ([\d.]+))", compilerFact, 2,
             "Clang "},
    FactForm{u"g++", R"((?:-\d+|\.exe)? \(.*\) (\d+(?:\.\d+)+))", compilerFact, 1, "GNU "},
    FactForm{u"gcc", R"((?:-\d+|\.exe)?(?: \(.*\)| version) (\d+(?:\.\d+)+))", compilerFact, 1,
             "GNU "},
    FactForm{u"c++ (", afterBrackets, compilerFact, 1, "GNU "},
    FactForm{u"clang version ", dottedNumber, compilerFact, 1, "Clang "},
    FactForm{u"Ubuntu clang version ", dottedNumber, compilerFact, 1, "Clang "},
    FactForm{u"Debian clang version ", dottedNumber, compilerFact, 1, "Clang "},
    FactForm{u"Apple clang version ", dottedNumber, compilerFact, 1, "AppleClang "},
    FactForm{u"Microsoft (R) C/C++ Optimizing Compiler Version ", dottedNumber, compilerFact, 1,
             "MSVC "},
    FactForm{u"Cuda compilation tools, ", R"(.*V([\d.]+))", "CUDA"},
    FactForm{u"cmake version ", dottedNumber, machine_fact::cmake},
    FactForm{u"ctest version ", dottedNumber, machine_fact::cmake},
    FactForm{u"-- CMake version", R"(:? (\d+(?:\.\d+)+))", machine_fact::cmake, 2},
    FactForm{u"Python ", R"((\d+\.\d+\.\d+)$)", "Python"},
    FactForm{u"Successfully set up CPython (", dottedNumber, "Python"},
    FactForm{u"-- Found Python", R"(.*found (?:suitable )?version "([\d.]+))", "Python", 2},
    FactForm{u"platform ", R"(\w+ -- Python ([\d.]+), pytest)", "Python", 3},
    FactForm{u"Found ninja", R"((?:\.exe|\.EXE)?-(\d+(?:\.\d+)+))", "Ninja", 2},
    FactForm{u"ninja version ", dottedNumber, "Ninja"},
    FactForm{u"rustc ", R"((\d+\.\d+\.\d+)\S* \()", "Rust"},
    FactForm{u"Model name:", R"(\s+(\S.*))", machine_fact::processor},
    FactForm{u"model name", R"(\s+: (\S.*))", machine_fact::processor},
    FactForm{u"| NVIDIA-SMI ", R"(.*Driver Version: ([\d.]+))", machine_fact::driver},
    FactForm{u"|   0  ", R"((\S.*?) +(?:On|Off|WDDM|TCC) +\|)", machine_fact::gpu},
    FactForm{u"GPU 0: ", R"((.+) \(UUID: )", machine_fact::gpu, 2},
};

const QRegularExpression& patternOf(const FactForm& form) {
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        for (const FactForm& one : factForms) {
            all.emplace_back("^ *" + QRegularExpression::escape(one.start) + one.rest);
        }
        return all;
    }();
    return patterns[&form - factForms.data()];
}

} // namespace

void PrintedFacts::read(const QString& text) {
    constexpr qsizetype longest = 300;
    if (text.size() > longest) {
        return;
    }
    // Ninja prints a bare number, so it is known only after the command.
    if (std::exchange(m_ninjaAsked, text.endsWith(u"ninja --version"))) {
        static const QRegularExpression version(R"(^\d+\.\d+\.\d+)");
        note("Ninja", version.match(text).captured(), 1);
    }
    const QStringView line = QStringView(text).trimmed();
    for (const FactForm& form : factForms) {
        if (leads(line, form.start)) {
            if (const auto match = patternOf(form).match(text); match.hasMatch()) {
                note(form.name, form.maker + match.captured(1).simplified(), form.rank);
            }
        }
    }
}

void PrintedFacts::note(const QString& name, const QString& value, int rank) {
    if (!value.isEmpty() && rank > m_ranks.value(name)) {
        m_ranks[name] = rank;
        m_facts[name] = value;
    }
}

} // namespace shakedown::consoles
