// Bazel. It schedules and judges its own tests, so they are one entry that opens into cases.
#include "building/drivers/drivers.h"
#include "building/switches.h"
#include "process/files.h"

namespace shakedown {
namespace {

class Bazel : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    /// Bazel tracks every input by content, so its folder is kept.
    Status configure(const Transcript& log) override {
        makeFolder(settings().folder);
        reportVersion("Bazel", tool({"bazel", "bazelisk"}), log.stop());
        return Status::Skipped;
    }

    Status build(const Transcript& log) override {
        buildBy(bazel("build").withArguments(patterns()), log);
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& /*log*/) const override {
        constexpr int noTestTargets = 4;
        Command command = bazel("test").withArguments({"--keep_going", "--nocache_test_results"});
        for (const QString& name : settings().environment.keys()) {
            command.arguments << "--test_env=" + name;
        }
        if (settings().gpuJobs > 0) {
            command.arguments << QString("--local_test_jobs=%1").arg(settings().gpuJobs);
        }
        return {
            {.name = "bazel test",
             .command = command.withArguments(patterns()),
             .rules = {.skipCode = noTestTargets, .timeout = EntryRules::noTimeout, .serial = true},
             .framework = Framework::Bazel}};
    }

private:
    [[nodiscard]] QStringList patterns() const {
        return QStringList("--") +
               (settings().targets.isEmpty() ? QStringList("//...") : settings().targets);
    }

    /// In batch mode no server outlives the run.
    [[nodiscard]] Command bazel(const QString& verb) const {
        Command command =
            tool({"bazel", "bazelisk"})
                .withArguments({"--batch", "--output_user_root=" + settings().folder, verb,
                                "--symlink_prefix=/", QString("--jobs=%1").arg(settings().jobs)});
        if (!settings().buildType.isEmpty()) {
            command.arguments << (isOptimised(settings().buildType) ? "--compilation_mode=opt"
                                                                    : "--compilation_mode=dbg");
        }
        for (const auto& [name, value] : settings().defines.asKeyValueRange()) {
            command.arguments << (name == "config" ? "--config=" + value
                                                   : "--define=" + name + "=" + value);
        }
        return command;
    }
};

} // namespace

std::unique_ptr<BuildDriver> bazelDriver(const BuildSettings& settings, const EventSink& report) {
    return std::make_unique<Bazel>(settings, report);
}

} // namespace shakedown
