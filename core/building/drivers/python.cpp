// A Python project with nothing to compile. pytest is the entry.
#include "building/drivers/drivers.h"
#include "model/environment.h"

#include <QDir>

namespace shakedown {
namespace {

class Python : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    Status build(const Transcript& log) override {
        reportVersion("Python", tool({settings().python}), log.stop());
        return Status::Skipped;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& /*log*/) const override {
        Command command = tool({settings().python}).withArguments({"-m", "pytest"});
        // Or else an installed copy of the package would be tested, not this revision.
        if (const QString sources = settings().source + "/src"; QFileInfo(sources).isDir()) {
            QStringList path{sources, variableOf(command.environment, "PYTHONPATH")};
            path.removeAll({});
            command.environment = overlaidEnvironment(
                command.environment, {{"PYTHONPATH", path.join(QDir::listSeparator())}});
        }
        return {{.name = "pytest", .command = command, .framework = Framework::Pytest}};
    }
};

} // namespace

std::unique_ptr<BuildDriver> pythonDriver(const BuildSettings& settings, const EventSink& report) {
    return std::make_unique<Python>(settings, report);
}

} // namespace shakedown
