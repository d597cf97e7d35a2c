// Cargo. Each test program of each package of the workspace is an entry, and so are its examples in
// documentation.
#include "building/drivers/drivers.h"
#include "building/switches.h"
#include "formats/cmake_script.h"
#include "formats/json.h"
#include "model/text.h"
#include "process/files.h"

#include <QFile>

namespace shakedown {
namespace {

class Cargo : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    Status configure(const Transcript& log) override {
        reportVersion("Cargo", cargo(), log.stop());
        report(Fact{buildTypeFact, isOptimised(settings().buildType) ? "Release" : "Debug"});
        const Json workspace = parseJson(ask(
            cargo().withArguments({"metadata", "--no-deps", "--format-version=1"}), log.stop()));
        QStringList features{"default"};
        for (const Json& package : member(workspace, "packages")) {
            if (settings().targets.isEmpty() ||
                settings().targets.contains(textOf(package, "name"))) {
                m_packages.push_back(package);
                features += featuresOf(package);
            }
        }
        for (const QString& name : settings().defines.keys()) {
            if (!features.contains(name)) {
                features.removeDuplicates();
                throw Error::input({.code = "unknown-feature",
                                    .summary = tr("For Cargo a define turns a feature on or off, "
                                                  "and no package has “%1”.")
                                                   .arg(name),
                                    .remedy = tr("Use one of: %1.").arg(features.join(", "))});
            }
        }
        forgetOtherSources(workspace, log);
        return Status::Passed;
    }

    Status build(const Transcript& log) override {
        if (m_packages.size() > 1) {
            unifyFeatures(log);
        }
        for (const Json& package : m_packages) {
            buildBy(building(testCommand(package)), log);
        }
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& log) const override {
        std::vector<Entry> entries;
        for (const Json& package : m_packages) {
            for (const Json& artifact : testProgramsOf(testCommand(package), log.stop())) {
                entries.push_back(programEntry(package, artifact));
            }
            if (std::ranges::any_of(member(package, "targets"), [](const Json& target) {
                    return member(target, "doctest") == true;
                })) {
                entries.push_back(entryOf(package, "doc", {}));
            }
        }
        std::ranges::sort(entries, {}, &Entry::name);
        return entries;
    }

private:
    [[nodiscard]] Command cargo() const {
        Command command = tool({"cargo"});
        command.environment.insert("CARGO_TARGET_DIR", settings().folder);
        if (settings().gpuJobs > 0) {
            command.environment.insert("RUST_TEST_THREADS", QString::number(settings().gpuJobs));
        }
        return command;
    }

    static QStringList featuresOf(const Json& package) {
        return package.value("features", QMap<QString, QStringList>()).keys();
    }

    [[nodiscard]] Command testCommand(const std::vector<Json>& packages) const {
        Command command = cargo().withArguments({"test"});
        if (isOptimised(settings().buildType)) {
            command.arguments << "--release";
        }
        if (!isOn(settings().defines.value("default", "ON"))) {
            command.arguments << "--no-default-features";
        }
        for (const Json& package : packages) {
            const QString name = textOf(package, "name");
            command.arguments << "-p" << name;
            QStringList features = m_unified.value(textOf(package, "manifest_path"));
            for (const QString& feature : featuresOf(package)) {
                if (isOn(settings().defines.value(feature))) {
                    features << feature;
                }
            }
            features.removeDuplicates();
            for (const QString& feature : features) {
                command.arguments << "--features=" +
                                         (packages.size() > 1 ? name + "/" : QString()) + feature;
            }
        }
        return command;
    }

    [[nodiscard]] Command testCommand(const Json& package) const {
        return testCommand(std::vector(1, package))
            .withArguments({"--manifest-path", textOf(package, "manifest_path")});
    }

    [[nodiscard]] Command building(const Command& test) const {
        return test.withArguments(
            {"--no-run", "--message-format=short", "-j", QString::number(settings().jobs)});
    }

    static std::vector<Json> testProgramsOf(const Command& test, const std::stop_token& stop) {
        std::vector<Json> artifacts;
        for (const QByteArray& line :
             ask(test.withArguments({"--no-run", "--message-format=json"}), stop).split('\n')) {
            if (Json artifact = parseJson(line);
                member(member(artifact, "profile"), "test") == true) {
                artifacts.push_back(std::move(artifact));
            }
        }
        return artifacts;
    }

    /// Tested together, packages turn on each other's features, and with those more tests.
    void unifyFeatures(const Transcript& log) {
        const Command together = testCommand(m_packages);
        buildBy(building(together), log);
        for (const Json& artifact : testProgramsOf(together, log.stop())) {
            m_unified[textOf(artifact, "manifest_path")] =
                artifact.value("features", QStringList());
        }
    }

    /// Cargo goes by file times, and trusts a build script to name what it reads. Dependencies
    /// stay.
    void forgetOtherSources(const Json& workspace, const Transcript& log) const {
        const QString record = settings().folder + "/shakedown-sources";
        const QByteArray sources =
            digestOf(jsonText({settings().trackedFiles, settings().environment})).toUtf8();
        if (QFile::exists(record) && readFile(record) != sources) {
            Command clean = cargo().withArguments({"clean"});
            for (const Json& package : member(workspace, "packages")) {
                clean.arguments << "-p" << textOf(package, "name");
            }
            if (isOptimised(settings().buildType)) {
                clean.arguments << "--release";
            }
            if (!log.run(clean).end.succeeded()) {
                removePath(settings().folder);
            }
        }
        removePath(settings().folder + "/tmp"); // Where tests keep files.
        makeFolder(settings().folder + "/tmp");
        writeFile(record, sources);
    }

    [[nodiscard]] Entry entryOf(const Json& package, const QString& kind,
                                const QString& target) const {
        const QString name = textOf(package, "name");
        Command command = testCommand(package).withArguments({"--" + kind});
        if (!target.isEmpty()) {
            command.arguments << target;
        }
        return {.name = (name + " " + kind + " " + target).trimmed(),
                .command = command,
                .rules = {.mayHaveNoCases = true},
                .labels = {name, kind},
                .framework = Framework::Cargo};
    }

    [[nodiscard]] Entry programEntry(const Json& package, const Json& artifact) const {
        const Json& target = member(artifact, "target");
        const QString kind = target.value("kind", QStringList()).value(0);
        const bool named = QStringList{"bin", "test", "example", "bench"}.contains(kind);
        Entry entry =
            named ? entryOf(package, kind, textOf(target, "name")) : entryOf(package, "lib", {});
        // With `harness = false` it is a program of its own.
        if (!fileContainsAny(textOf(artifact, "executable"), {"RUST_TEST_THREADS"})) {
            entry.framework = Framework::ExitCode;
        }
        return entry;
    }

    std::vector<Json> m_packages;
    QMap<QString, QStringList> m_unified; ///< Features, by the path of the manifest.
};

} // namespace

std::unique_ptr<BuildDriver> cargoDriver(const BuildSettings& settings, const EventSink& report) {
    return std::make_unique<Cargo>(settings, report);
}

} // namespace shakedown
