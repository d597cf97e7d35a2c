#include "checklist/templates.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

Check templateCheck(const char* name, Step what) {
    Check check;
    check.name = tr(name);
    check.step = std::move(what);
    return check;
}

Check templateManualStep(const char* name, const char* instructions) {
    Check check = templateCheck(name, step::Manual{tr(instructions)});
    check.once = true;
    return check;
}

Checklist libraryReleaseTemplate() {
    Checklist checklist;
    checklist.checks = {
        templateCheck("Build and test", step::Tests()),
        templateManualStep("Version is right",
                           "Check that the build files, the headers and the documentation all give "
                           "the version that is being released."),
        templateManualStep("Release notes are current",
                           "Read the release notes against the changes since the last release. "
                           "Each change to the API or ABI must be there."),
        templateManualStep("Instructions work",
                           "In an empty folder, follow the README: build, install, and link a "
                           "small program against the installed library.")};
    return checklist;
}

Checklist driverQualificationTemplate() {
    WrittenMatrix matrix;
    matrix.axes << Axis{"gpu_arch_type", {"cuda", "opencl", "vulkan"}};
    Checklist checklist;
    checklist.matrix = matrix;
    checklist.checks = {
        templateCheck("Device works", step::Smoke()),
        templateCheck("Build and test", step::Tests()),
        templateManualStep("No faults in the system log",
                           "After the automatic checks, look for GPU resets and driver errors: in "
                           "journalctl -k on Linux, or Event Viewer's System log on Windows."),
        templateManualStep("Survives a restart",
                           "Restart the machine. Check under This machine that each GPU is still "
                           "listed, with the driver that is being qualified.")};
    return checklist;
}

Checklist pythonPackageTemplate(const QString& project) {
    static const QRegularExpression gap("[^a-z0-9]+");
    const QStringList words = project.toLower().split(gap, Qt::SkipEmptyParts);
    const QString package = words.isEmpty() ? QString("my-package") : words.join('-');
    WrittenMatrix matrix;
    matrix.axes << Axis{"python_version", {"3.11", "3.12", "3.13"}};
    Checklist checklist;
    checklist.package = package;
    checklist.matrix = matrix;
    checklist.checks = {
        // By path: on a public index, the project's name may be a stranger's package.
        templateCheck("Install", step::Install{"python -m pip install \"${source}\""}),
        templateCheck("Dependencies agree", step::Program{{"${python}", "-m", "pip", "check"}}),
        // -I keeps the sources in the current folder from standing in for what was installed.
        templateCheck("Import", step::Program{{"${python}", "-I", "-c",
                                               "import " + QString(package).replace('-', '_')}}),
        templateCheck("Libraries resolve", step::Libraries()),
        templateManualStep("Release notes are current",
                           "Read the release notes against the changes since the last release, "
                           "and check that they give the version that was installed.")};
    return checklist;
}

} // namespace

QString titleOf(Template which) {
    constexpr std::array titles{"Library release", "GPU driver qualification",
                                "Python package validation"};
    return tr(titles.at(static_cast<std::size_t>(which)));
}

QString purposeOf(Template which) {
    constexpr std::array purposes{
        "Build and test, then review the version, the release notes and the instructions.",
        "Check the device and run the project's tests on each API of a new driver.",
        "Install into a new environment for each Python, import it and check its libraries."};
    return tr(purposes.at(static_cast<std::size_t>(which)));
}

Checklist fromTemplate(Template which, const QString& project) {
    Checklist checklist;
    if (which == Template::LibraryRelease) {
        checklist = libraryReleaseTemplate();
    } else if (which == Template::DriverQualification) {
        checklist = driverQualificationTemplate();
    } else {
        checklist = pythonPackageTemplate(project);
    }
    constexpr std::array names{"%1 release", "%1 driver qualification", "%1 package"};
    checklist.name = project.trimmed().isEmpty()
                         ? titleOf(which)
                         : tr(names.at(static_cast<std::size_t>(which))).arg(project.simplified());
    return checklist;
}

} // namespace shakedown::qa
