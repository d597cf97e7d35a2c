#include "building/gpu_switches.h"

#include "building/switches.h"
#include "process/files.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qsizetype mostTrials = 3;

QString wordsFor(Api api) {
    constexpr std::array words{"(?!)",     "CUDA",   "OPENCL|OCL",
                               "HIP|ROCM", "VULKAN", "D3D12|DX12|DIRECTML|DML"};
    static_assert(words.size() == namesOf(Api{}).size());
    return QString("(?:%1)").arg(words.at(static_cast<std::size_t>(api)));
}

bool speaksOf(Api api, const Variables& defines) {
    const QRegularExpression value("^" + wordsFor(api) + "$",
                                   QRegularExpression::CaseInsensitiveOption);
    return std::ranges::any_of(defines.keys(), [&](const QString& name) {
        return isSwitchFor(api, name) || defines[name].contains(value);
    });
}

} // namespace

bool isSwitchFor(Api api, const QString& option) {
    static const QRegularExpression aside(
        "^CMAKE_|TEST|EXAMPLE|SAMPLE|BENCH|DOC|SYSTEM|STATIC|FORCE|DEBUG|INTEROP|HAVE_|HAS_");
    const QString name = option.toUpper();
    return !name.contains(aside) &&
           name.contains(QRegularExpression("(?:^|_|USE|WITH|ENABLE)" + wordsFor(api) +
                                            "(?:_BACKEND|_SUPPORT|_ENABLED?|_ON)?$"));
}

GpuSwitches findGpuSwitches(BuildSettings settings, Api api, const Transcript& log) {
    if (api == Api::Cpu || speaksOf(api, settings.defines)) {
        return {};
    }
    settings.folder += "-trial";
    const CMakeProject project(settings, [](const Event& /*progress*/) {});
    const QMap<QString, bool> options = project.configure({}, log).model.options;
    QStringList names = options.keys();
    names.removeIf([api](const QString& name) { return !isSwitchFor(api, name); });
    // A shorter name is more likely the project's own than a bundled library's.
    std::ranges::stable_sort(names, {}, &QString::size);
    GpuSwitches found;
    for (const QString& name : names.mid(0, mostTrials)) {
        if (options[name] != turnsOff(name)) {
            break;
        }
        const Variables turned{{name, valueThatEnables(name)}};
        const Configured trial = project.configure({.switches = turned}, log);
        if (!trial.failure) {
            found.chosen = turned;
            break;
        }
        found.refused.insert(name, trial.failure->evidence.value(0, trial.failure->summary));
    }
    removePath(settings.folder);
    return found;
}

} // namespace shakedown
