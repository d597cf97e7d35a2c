// Meson, with Ninja. Shakedown runs each test itself, by the rules of `meson test`.
#include "building/build_folder.h"
#include "building/drivers/drivers.h"
#include "building/target_build.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QTemporaryDir>

namespace shakedown {
namespace {

Entry entryFrom(const Json& test, const BuildSettings& settings) {
    constexpr int skipCode = 77;
    constexpr int hardFailCode = 99;
    const QMap<QString, Framework> protocols{
        {"gtest", Framework::GoogleTest}, {"tap", Framework::Tap}, {"rust", Framework::Cargo}};
    const auto words = member(test, "command").get<QStringList>();
    const bool tap = textOf(test, "protocol") == "tap";
    const double timeout = test.value("timeout", 0.0);
    Entry entry{.name = textOf(test, "name"),
                .command = {.program = words.first(),
                            .arguments = words.mid(1),
                            .directory = QDir::cleanPath(
                                QDir(settings.folder).filePath(textOf(test, "folder"))),
                            .environment = overlaidEnvironment(
                                settings.environment, test.value("environment", Variables())),
                            .unset = test.value("unset", QStringList())},
                .rules = {.willFail = test.value("should_fail", false),
                          .mayFailByCrashing = true,
                          .strictTap = tap,
                          .skipCode = tap ? -1 : skipCode,
                          .hardFailCode = hardFailCode,
                          .timeout = timeout > 0 ? timeout : EntryRules::noTimeout,
                          .serial = !test.value("parallel", true),
                          .cost = test.value("priority", 0.0)},
                .labels = test.value("labels", QStringList()),
                .framework = protocols.value(textOf(test, "protocol"), Framework::Detect)};
    // Meson draws a value. A fixed one exposes freed memory as well, and can be repeated.
    if (variableOf(entry.command.environment, "MALLOC_PERTURB_").isEmpty()) {
        entry.command.environment.insert("MALLOC_PERTURB_", "165");
    }
    if (test.value("excluded", false)) {
        entry.decided = {Status::Skipped, Reason::Excluded,
                         tr("Meson's default test setup leaves it out")};
    } else if (!test.value("runnable", true)) {
        entry.decided = {Status::Skipped, Reason::NotStarted,
                         tr("It is cross-compiled, and Meson has no wrapper to run it")};
    }
    return entry;
}

class Meson : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    Status configure(const Transcript& log) override {
        const Command setup = setupCommand();
        if (prepareBuildFolder(settings(), setup) == Reuse::Everything) {
            log.write(tr("Nothing has changed since: %1").arg(shellLine(setup)));
        } else {
            removePath(settings().folder + "/meson-private/coredata.dat"); // Its cache.
            configureBy(setup, log);
            recordConfigure(settings(), setup, {.compilers = mesonCompilers(settings())});
        }
        report(Fact{"Meson", textOf(member(info("meson-info.json"), "meson_version"), "full")});
        for (const Json& option : info("intro-buildoptions.json")) {
            if (textOf(option, "name") == "buildtype") {
                report(Fact{buildTypeFact, textOf(option, "value")});
            }
        }
        for (const Compiler& compiler : mesonCompilers(settings())) {
            report(Fact{compiler.language + " compiler", compiler.path});
        }
        if (const std::optional<Diagnosis> note = checkFlags(settings(), targets())) {
            report(Note{StageName::Configure, *note});
        }
        return Status::Passed;
    }

    Status build(const Transcript& log) override {
        Command ninja =
            withCache(tool({"ninja"}))
                .withArguments({"-C", settings().folder, "-j", QString::number(settings().jobs)});
        ninja.arguments << (settings().targets.isEmpty() ? QStringList("all") : settings().targets)
                        << "meson-test-prereq";
        forgetContent(settings().folder);
        try {
            buildBy(ninja, log);
        } catch (const std::exception&) {
            recordContent(settings().folder); // Ninja's log tells which files are whole.
            throw;
        }
        recordContent(settings().folder);
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& log) const override {
        const QTemporaryDir scratch;
        writeFile(scratch.filePath("list.py"), readFile(":/python/list_meson_tests.py"));
        ask(tool({"meson"}).withArguments({"runpython", scratch.filePath("list.py"),
                                           settings().folder, scratch.filePath("tests")}),
            log.stop());
        std::vector<Entry> entries;
        for (const Json& test : parseJson(readFile(scratch.filePath("tests")))) {
            entries.push_back(entryFrom(test, settings()));
        }
        return entries;
    }

private:
    /// Meson uses ccache wherever it is installed.
    [[nodiscard]] Command withCache(Command command) const {
        if (variableOf(command.environment, "CCACHE_DIR").isEmpty()) {
            command.environment.insert("CCACHE_DIR", settings().compileCache);
        }
        return command;
    }

    [[nodiscard]] Command setupCommand() const {
        const QMap<QString, QString> types{{"relwithdebinfo", "debugoptimized"},
                                           {"minsizerel", "minsize"}};
        const QMap<QString, QString> switches{{"ON", "true"}, {"OFF", "false"}};
        Command command =
            withCache(tool({"meson"}))
                .withArguments({"setup", "--backend=ninja", settings().folder, settings().source});
        if (const QString type = settings().buildType.toLower(); !type.isEmpty()) {
            command.arguments << "--buildtype=" + types.value(type, type);
        }
        // This survives a project's own c_args. Meson 1.0 cannot combine thread with another.
        const QString sanitizers =
            settings().linkFlags.filter("-fsanitize=").join(',').remove("-fsanitize=");
        if (sanitizers == "thread" || (!sanitizers.isEmpty() && !sanitizers.contains("thread"))) {
            command.arguments << "-Db_sanitize=" + sanitizers << "-Db_lundef=false";
        }
        for (const auto& [name, value] : settings().defines.asKeyValueRange()) {
            command.arguments << "-D" + name + "=" + switches.value(value, value);
        }
        command.environment = withFlagVariables(command.environment, settings());
        return command;
    }

    [[nodiscard]] Json info(const QString& file) const {
        return parseJson(readFile(settings().folder + "/meson-info/" + file));
    }

    /// Only their names and flags.
    [[nodiscard]] std::vector<BuildTarget> targets() const {
        std::vector<BuildTarget> found;
        for (const Json& target : info("intro-targets.json")) {
            BuildTarget& added = found.emplace_back(BuildTarget{.name = textOf(target, "name")});
            for (const Json& sources : member(target, "target_sources")) {
                if (QStringList{"c", "cpp"}.contains(textOf(sources, "language"))) {
                    added.flagSets << sources.value("parameters", QStringList()).join(' ');
                }
            }
        }
        return found;
    }
};

} // namespace

std::vector<Compiler> mesonCompilers(const BuildSettings& settings) {
    const QString targets = settings.folder + "/meson-info/intro-targets.json";
    if (!QFile::exists(targets)) {
        return {};
    }
    std::vector<Compiler> found;
    for (const Json& target : parseJson(readFile(targets))) {
        for (const Json& sources : member(target, "target_sources")) {
            QStringList words = sources.value("compiler", QStringList());
            words.removeIf([](const QString& word) { return word.contains("ccache"); });
            const QString language = textOf(sources, "language");
            if (!words.isEmpty() && language != "unknown" &&
                std::ranges::count(found, language, &Compiler::language) == 0) {
                found.push_back({language, findProgram(words.first(), settings.environment)});
            }
        }
    }
    return found;
}

std::unique_ptr<BuildDriver> mesonDriver(const BuildSettings& settings, const EventSink& report) {
    return std::make_unique<Meson>(settings, report);
}

} // namespace shakedown
