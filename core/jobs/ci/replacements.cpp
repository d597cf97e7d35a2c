#include "jobs/ci/replacements.h"

#include "environment/doctor.h"
#include "environment/python_environment.h"
#include "git/fresh_clone.h"
#include "git/workspace.h"
#include "jobs/ci/artifacts.h"
#include "jobs/revision_needs.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

class StandIns {
public:
    StandIns(const CiStep& step, const StepPlan& plan, const RevisionCi& ci, const JobSite& site,
             const EventSink& report, const Transcript& log)
        : m_step(step), m_plan(plan), m_ci(ci), m_site(site), m_report(report), m_log(log),
          m_doctor({.ownTools = ownToolsFolder()}, log.stop()) {}

    StepOutcome perform() {
        switch (m_plan.replacement) {
        case Replacement::Checkout:
            return checkout();
        case Replacement::Cache:
            return {.outputs = {{"cache-hit", "false"}}};
        case Replacement::CompileCache:
            return {.environment = {{"CCACHE_DIR", m_site.compileCache()}}};
        case Replacement::UploadArtifact:
            return uploadArtifact(m_step, m_site, m_log);
        case Replacement::DownloadArtifact:
            return downloadArtifacts(m_step, m_site, m_log);
        case Replacement::Python:
            return python();
        case Replacement::CMake:
            return {.path = tool("ninja", {}) + tool("cmake", m_plan.version)};
        case Replacement::Ninja:
            return {.path = tool("ninja", m_plan.version)};
        case Replacement::Msvc:
            return toolchain("msvc");
        case Replacement::Msys2:
            return msys2();
        case Replacement::None:
            break;
        }
        return {};
    }

private:
    StepOutcome checkout() const {
        const JobCheckout wanted = m_ci.checkoutOf(m_step);
        m_log.write(tr("Checking out %1 in %2").arg(wanted.source.commit, wanted.folder));
        checkOut(wanted.source.mirror, wanted.source.commit, wanted.folder,
                 wanted.submodules ? Submodules::Included : Submodules::LeftOut);
        const bool shallow = m_step.environment.contains("GITHUB_ACTIONS") &&
                             m_step.inputs.value("fetch-depth", "1") == "1";
        passOffAsClone(wanted.source.mirror, wanted.folder, wanted.source.commit, wanted.branch,
                       shallow);
        return {.outputs = {{"commit", wanted.source.commit}}};
    }

    /// `3.11` of `3.11.x` or `~3.11`; empty for `latest`.
    [[nodiscard]] static QString numberIn(const QString& version) {
        static const QRegularExpression number(R"(\A[~^v]?(\d+(?:\.\d+)*))");
        return number.match(version.trimmed()).captured(1);
    }

    void sayOtherVersion(const QString& title, const QString& wanted, const QString& found) const {
        m_report(Note{
            StageName::Steps,
            {.code = "other-version",
             .summary =
                 found.isEmpty()
                     ? tr("The job sets up %1, which this machine lacks.").arg(title)
                     : tr("The job sets up %1 %2, and gets %3 here.").arg(title, wanted, found),
             .remedy = tr("The Set up page can install a tool in a given version.")}});
    }

    StepOutcome python() {
        if (m_site.isInContainer()) {
            return {};
        }
        const QString wanted = numberIn(m_plan.version);
        std::optional<FoundTool> maker = m_doctor.pythonFor(wanted, {});
        if (!maker) {
            maker = m_doctor.pythonFor({}, {});
            sayOtherVersion("Python", m_plan.version, maker.value_or(FoundTool()).version);
        }
        if (!maker) {
            return {};
        }
        const QString folder = m_site.folders().tools + "/python-" + maker->version;
        runPythonStep({maker->program, {"-m", "venv", folder}},
                      tr("The Python environment could not be made."), m_log);
        m_report(Fact{"Python", maker->version});
        const QString python = pythonIn(folder, PythonKind::Venv);
        return {.environment = {{"VIRTUAL_ENV", folder}, {"pythonLocation", folder}},
                .outputs = {{"python-version", maker->version}, {"python-path", python}},
                .path = {QFileInfo(python).path()}};
    }

    /// The folder to put first on the PATH, if it is not the copy that leads there already.
    QStringList tool(const QString& name, const QString& version) {
        if (m_site.isInContainer()) {
            return {};
        }
        const Requirement need{.name = name, .version = numberIn(version)};
        const Variables before = m_site.environment();
        const Variables after = m_doctor.withTools(before, {need});
        const ToolFacts facts = factsOfTool(name);
        const FoundTool found = m_doctor.search().onPath(facts, after).value_or(FoundTool());
        m_log.write(dotted({facts.title, found.version, found.program}));
        if (!found.version.isEmpty()) {
            m_report(Fact{facts.title, found.version});
        }
        if (found.program.isEmpty() ||
            !(found.version + '.').startsWith(need.version + (need.version.isEmpty() ? "" : "."))) {
            sayOtherVersion(facts.title, version, found.version);
        }
        return after == before ? QStringList() : QStringList(QFileInfo(found.program).path());
    }

    StepOutcome toolchain(const QString& id) const {
        if (!onWindows) { // The actions do nothing there.
            return {};
        }
        const Variables before = m_site.environment();
        Variables after =
            withToolchain(chooseToolchain(id, before, m_log.stop()).value(), before, m_log.stop());
        after.removeIf(
            [&before](const auto& one) { return before.value(one.key()) == one.value(); });
        return {.environment = after};
    }

    StepOutcome msys2() const {
        const QString root = msys2Installations(m_site.environment()).value(0);
        if (root.isEmpty()) {
            throw Error::blocked({.code = "missing-tool",
                                  .summary = tr("MSYS2 is not installed."),
                                  .remedy = tr("Install it, or name its folder in MSYS2_ROOT.")});
        }
        return {.environment = {{"MSYSTEM", m_step.inputs.value("msystem", "MINGW64").toUpper()}},
                .outputs = {{"msys2-location", root}}};
    }

    const CiStep& m_step;
    const StepPlan& m_plan;
    const RevisionCi& m_ci;
    const JobSite& m_site;
    const EventSink& m_report;
    const Transcript& m_log;
    Doctor m_doctor;
};

} // namespace

StepOutcome replaceStep(const CiStep& step, const StepPlan& plan, const RevisionCi& ci,
                        const JobSite& site, const EventSink& report, const Transcript& log) {
    StepOutcome outcome = StandIns(step, plan, ci, site, report, log).perform();
    outcome.end = StepEnd::Passed;
    return outcome;
}

} // namespace shakedown
