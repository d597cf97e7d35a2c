// What Shakedown knows of one test framework. Each is one file in this folder, and one line in
// adapters.cpp.
#pragma once

#include "formats/case_reader.h"
#include "model/entry.h"
#include "process/programs.h"

#include <QRegularExpression>

#include <memory>
#include <vector>

namespace shakedown {

class Adapter {
public:
    struct Traits {
        QByteArrayList marks;       ///< Every program that uses it holds one of these.
        bool reportsToFile = false; ///< Its reader gets the lines of that file, not the console's.
        bool changesOutput = false; ///< Asking for the report alters what the program prints.
        bool reportDecides = false; ///< A failing case fails the entry even if it exits with 0.
        bool choosesCases = true;
        bool resumes = true;            ///< The cases after a crash are run in a new process.
        qsizetype mostNameBytes = 6000; ///< For one command line, on any system.
        /// Each result is in the report before the next case starts, and cases run one at a time.
        bool flushesEachCase = false;
        bool sandboxes = false; ///< Its tests cannot write outside folders of its own choice.
        /// Texts and symbols that a program has only if it holds benchmarks of this framework.
        QByteArrayList benchmarkMarks;
    };

    /// A command that runs one case, taken apart.
    struct OneCase {
        QStringList otherArguments;
        QString name;
    };

    explicit Adapter(Traits facts) : traits(std::move(facts)) {}
    virtual ~Adapter() = default;
    Q_DISABLE_COPY_MOVE(Adapter)

    /// Whether the command itself names the framework's runner.
    [[nodiscard]] virtual bool isNamedBy(const Command& /*command*/) const { return false; }

    /// False if the command chooses a kind of output that the reader does not know.
    [[nodiscard]] virtual bool canRead(const Command& /*command*/) const { return true; }

    /// `command` with what makes it report to `file`, or fully to the console.
    [[nodiscard]] virtual Command reporting(Command command, const QString& /*file*/) const {
        return command;
    }

    /// Made before `command` starts.
    [[nodiscard]] virtual std::unique_ptr<CaseReader>
    reader(const Entry& entry, const Command& command, CaseSink sink) const = 0;

    /// Prints the cases that `command` would run. Here and below, `scratch` is a file to use at
    /// will.
    [[nodiscard]] virtual std::optional<Command> listing(Command /*command*/,
                                                         const QString& /*scratch*/) const {
        return std::nullopt;
    }

    /// Empty if the listing failed.
    [[nodiscard]] virtual std::optional<QStringList> listed(const Command& /*command*/,
                                                            const Captured& /*answer*/) const {
        return std::nullopt;
    }

    /// `command` narrowed to `cases`, or to a few more where names cannot be quoted.
    [[nodiscard]] virtual Command only(Command command, const QStringList& /*cases*/,
                                       const QString& /*scratch*/) const {
        return command;
    }

    /// The listed name that stands for a reported case.
    [[nodiscard]] virtual QString listedAs(const QString& name) const { return name; }

    /// Set if the arguments name exactly one case, as a discovered entry's do.
    [[nodiscard]] virtual std::optional<OneCase> oneCase(const QStringList& /*arguments*/) const {
        return std::nullopt;
    }

    [[nodiscard]] virtual Command shuffled(Command command, int /*seed*/) const { return command; }

    /// Whether `command` runs the benchmarks of a program that holds some. Some projects link
    /// Google Benchmark into every test program, where only an option runs it.
    [[nodiscard]] virtual bool runsBenchmarks(const Command& command) const {
        return !oneCase(command.arguments) || !command.arguments.filter("--benchmark").isEmpty();
    }

    /// Whether output that no reader has followed holds this framework's word that no case passed.
    [[nodiscard]] virtual bool saysNothingPassed(const QString& /*output*/) const { return false; }

    const Traits traits;
};

const Adapter& bazelAdapter();
const Adapter& boostTestAdapter();
const Adapter& cargoAdapter();
const Adapter& catch2Adapter();
const Adapter& doctestAdapter();
const Adapter& googleTestAdapter();
const Adapter& jUnitAdapter();
const Adapter& pytestAdapter();
const Adapter& qtTestAdapter();
const Adapter& tapAdapter();

/// All of them, in the order in which a program is tried for each.
const std::vector<std::pair<Framework, const Adapter*>>& adapters();

/// The lines of a listing, if it ended well.
std::optional<QStringList> linesOf(const Captured& answer);

/// The name of a program's file, without `.exe`.
QString programName(const QString& path);

} // namespace shakedown
