#include "building/test_search.h"

#include "building/switches.h"
#include "formats/json.h"
#include "model/text.h"
#include "process/files.h"

#include <algorithm>

namespace shakedown {
namespace {

constexpr qsizetype mostPresets = 4;
constexpr std::size_t mostSwitches = 5;

class Search {
public:
    Search(const CMakeProject& project, const Transcript& log) : m_project(project), m_log(log) {}

    TestSearch run(const std::optional<TestSetup>& remembered) {
        const QStringList presets =
            m_project.settings().preset.isEmpty() ? m_project.presets(m_log.stop()) : QStringList();
        const bool usable =
            remembered && (remembered->preset.isEmpty() || presets.contains(remembered->preset));
        if (usable && *remembered != TestSetup() && attempt(*remembered)) {
            return m_result;
        }
        for (const QString& preset : presets.mid(0, mostPresets)) {
            if (attempt({.preset = preset})) {
                return m_result;
            }
        }
        if (attempt({}) || m_result.configured.failure) {
            return m_result;
        }
        if (!attemptSwitches() && !m_result.configured.setup.switches.isEmpty()) {
            m_result.configured = m_project.configure({}, m_log);
        }
        return m_result;
    }

private:
    bool attempt(const TestSetup& setup) {
        m_result.configured = m_project.configure(setup, m_log);
        const Configured& configured = m_result.configured;
        if (configured.mayHaveTests()) {
            return true;
        }
        if (setup != TestSetup()) {
            const QString what = setup.preset.isEmpty() ? switchesText(setup.switches)
                                                        : tr("The preset %1").arg(setup.preset);
            m_result.tried << (configured.failure
                                   ? tr("%1 does not configure: %2")
                                         .arg(what, configured.failure->evidence.value(0))
                                   : tr("%1 gives no tests").arg(what));
        }
        return false;
    }

    [[nodiscard]] std::vector<Variables> switchesOnOffer() const {
        std::vector<Variables> switches =
            testSwitches(m_result.configured.model.options, m_project.settings().defines);
        switches.resize(std::min(switches.size(), mostSwitches));
        return switches;
    }

    bool attemptSwitches() {
        const std::vector<Variables> switches = switchesOnOffer();
        Variables together;
        for (const Variables& one : switches) {
            if (attempt({.switches = one})) {
                return true;
            }
            if (m_result.configured.failure) {
                continue;
            }
            together.insert(one);
            // One switch may only reveal the option that matters.
            for (const Variables& revealed : switchesOnOffer()) {
                if (std::ranges::count(switches, revealed) == 0 &&
                    attempt({.switches = overlaid(one, revealed)})) {
                    return true;
                }
            }
        }
        return together.size() > 1 && attempt({.switches = together});
    }

    const CMakeProject& m_project;
    const Transcript& m_log;
    TestSearch m_result;
};

} // namespace

QString searchQuestion(const BuildSettings& settings) {
    QMap<QString, QString> buildFiles = settings.trackedFiles;
    buildFiles.removeIf([](QMap<QString, QString>::iterator file) {
        return !file.key().contains("cmake", Qt::CaseInsensitive);
    });
    return digestOf(jsonText({buildFiles, settings.source, settings.buildType, settings.preset,
                              settings.defines, settings.environment, settings.cmakeDefines}));
}

TestSearch configureWithTests(const CMakeProject& project,
                              const std::optional<TestSetup>& remembered, const Transcript& log) {
    return Search(project, log).run(remembered);
}

} // namespace shakedown
