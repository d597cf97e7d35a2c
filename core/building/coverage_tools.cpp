// Finds the tools that can read a compiler's counts. Those of another version cannot.
#include "building/drivers/drivers.h"
#include "building/instrumentation.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"
#include "process/programs.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

[[noreturn]] void throwUnsupported(const QString& summary, const QString& example) {
    throw Error::blocked({.code = "coverage-unsupported",
                          .summary = summary,
                          .remedy = tr("In Options, under Coverage, name a command that writes an "
                                       "lcov or Cobertura report, such as %1.")
                                        .arg(example)});
}

[[noreturn]] void throwMissing(const QString& tool, const QString& remedy) {
    throw Error::blocked(
        {.code = "missing-tool",
         .summary = tr("Coverage needs %1, which is not installed, or not on the PATH.").arg(tool),
         .remedy = remedy});
}

class ToolSearch {
public:
    ToolSearch(const BuildSettings& settings, const std::stop_token& stop)
        : m_environment(settings.environment), m_stop(stop) {}

    [[nodiscard]] CoverageTools forCompiler(const QString& compiler) const {
        if (QStringList{"cl", "clang-cl"}.contains(QFileInfo(compiler).baseName(),
                                                   Qt::CaseInsensitive)) {
            throwUnsupported(tr("Shakedown measures coverage with GCC or Clang, and this is built "
                                "with Microsoft's tools."),
                             "OpenCppCoverage --export_type cobertura:coverage.xml");
        }
        const QString version = versionOf(compiler);
        if (version.contains("clang version")) {
            return forClang(compiler, majorIn(version));
        }
        if (!version.contains("Free Software Foundation")) {
            throwUnsupported(tr("Shakedown measures coverage with GCC or Clang, and %1 is neither.")
                                 .arg(compiler),
                             tr("a script with the compiler's own tools"));
        }
        return forGcc(compiler);
    }

private:
    [[nodiscard]] QString versionOf(const QString& program) const {
        return capture({program, {"--version"}, {}, m_environment}, m_stop).output;
    }

    static QString majorIn(const QString& version) {
        static const QRegularExpression number(R"(version (\d+))");
        return number.match(version).captured(1);
    }

    [[nodiscard]] CoverageTools forGcc(const QString& compiler) const {
        // x86_64-linux-gnu-g++-12 goes with x86_64-linux-gnu-gcov-12.
        static const QRegularExpression driver(R"((?:gcc|g\+\+|c\+\+|cc)(?=[^/]*$))");
        QStringList names{variableOf(m_environment, "GCOV")};
        for (QString path : {QFileInfo(compiler).canonicalFilePath(), compiler}) {
            if (!path.endsWith("ccache") && path.contains(driver)) {
                names << path.replace(driver, "gcov") << path.section('/', -1);
            }
        }
        names << "gcov";
        names.removeAll({});
        QString gcov;
        for (const QString& name : std::as_const(names)) {
            gcov = gcov.isEmpty() ? findProgram(name, m_environment) : gcov;
        }
        if (gcov.isEmpty()) {
            throwMissing("gcov", tr("Install the one that comes with %1, or name it in the "
                                    "variable GCOV.")
                                     .arg(compiler));
        }
        const QString gcovr = findProgram("gcovr", m_environment);
        if (gcovr.isEmpty()) {
            throwMissing("gcovr", tr("Install it with your package manager or with “pip install "
                                     "gcovr”, then run again."));
        }
        return {Flavour::Gcov, versionOf(gcovr).section('\n', 0, 0).trimmed(), gcov, gcovr};
    }

    [[nodiscard]] CoverageTools forClang(const QString& compiler, const QString& major) const {
        const QString beside = QFileInfo(compiler).canonicalPath() + "/";
        for (const QString& name :
             QStringList{beside + "llvm-cov", "llvm-cov-" + major, "llvm-cov"}) {
            const QString cov = findProgram(name, m_environment);
            const QString profdata =
                findProgram(QString(name).replace(name.lastIndexOf("llvm-cov"), 8, "llvm-profdata"),
                            m_environment);
            if (!cov.isEmpty() && !profdata.isEmpty() && majorIn(versionOf(cov)) == major) {
                return {Flavour::LlvmProfile, "llvm-cov " + major, profdata, cov};
            }
        }
        throwMissing("llvm-cov " + major,
                     tr("Install llvm-cov and llvm-profdata of the compiler's version (on Debian, "
                        "llvm-%1 and libclang-rt-%1-dev), then run again.")
                         .arg(major));
    }

    const Variables& m_environment;
    const std::stop_token& m_stop;
};

} // namespace

CoverageTools findCoverageTools(const BuildSettings& plain, const CodeModel& model,
                                const std::stop_token& stop) {
    const std::vector<Compiler> compilers =
        model.compilers.empty() ? mesonCompilers(plain) : model.compilers;
    const auto found = std::ranges::find_if(compilers, [](const Compiler& compiler) {
        return QStringList{"c", "cxx", "cpp"}.contains(compiler.language.toLower());
    });
    if (found == compilers.end()) {
        throwUnsupported(
            tr("Shakedown measures coverage by itself only for C and C++ that CMake or "
               "Meson builds."),
            "python -m pytest --cov --cov-report=xml");
    }
    return ToolSearch(plain, stop).forCompiler(found->path);
}

} // namespace shakedown
