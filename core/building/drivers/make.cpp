// GNU Make. It builds among the sources, which each checkout cleans. `check` or `test` is the
// entry.
#include "building/drivers/drivers.h"
#include "model/text.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// Make succeeds for a target that is only a folder of that name, or that only links a program
/// called `test`. `rule` is the target's paragraph in Make's database.
bool runsSomething(const QString& name, const QString& rule, const QDir& source) {
    static const QRegularExpression prerequisites(R"(\A[^:]+::? +\S)");
    const bool phony = rule.contains("\n#  Phony target");
    const bool hasRecipe = rule.contains("\n\t");
    const bool writesItself =
        rule.contains("$@") || rule.contains(QRegularExpression("-o *" + name + R"((?:\s|$))"));
    if (phony) {
        return hasRecipe || rule.contains(prerequisites);
    }
    return hasRecipe && !writesItself && !source.exists(name);
}

class Make : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    Status build(const Transcript& log) override {
        reportVersion("Make", make(), log.stop());
        buildBy(make().withArguments(QStringList{"-j", QString::number(settings().jobs)} +
                                     settings().targets),
                log);
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& log) const override {
        // Asked whether a target that it has no rule for is up to date, it runs no recipe.
        Command print = make().withArguments(
            {"--print-data-base", "--question", "--no-builtin-rules", ".DEFAULT"});
        print.environment.insert("LC_ALL", "C");
        const QString database = QString(capture(print, log.stop()).output).remove('\r');
        for (const QString name : {"check", "test", "tests"}) {
            const QRegularExpression paragraph(
                QString(R"((?<!# Not a target:)\n(%1::?(?!=)(?: [^=\n]*)?\n(?:.+\n)*))").arg(name));
            if (runsSomething(name, paragraph.match(database).captured(1), settings().source)) {
                return {{.name = "make " + name,
                         .command = make().withArguments({name}),
                         .framework = Framework::ExitCode}};
            }
        }
        log.write(tr("The makefile has no target check, test or tests that runs anything."));
        return {};
    }

private:
    [[nodiscard]] Command make() const {
        Command command = tool({"make", "gmake", "mingw32-make"});
        // Those of a make that started Shakedown, such as --ignore-errors, are not for this one.
        if (qEnvironmentVariableIsSet("MAKEFLAGS") && !command.environment.contains("MAKEFLAGS")) {
            command.unset << "MAKEFLAGS";
        }
        for (const auto& [name, value] : settings().defines.asKeyValueRange()) {
            command.arguments << name + "=" + value;
        }
        return command;
    }
};

} // namespace

std::unique_ptr<BuildDriver> makeToolDriver(const BuildSettings& settings,
                                            const EventSink& report) {
    return std::make_unique<Make>(settings, report);
}

} // namespace shakedown
