#include "reports/machine_report.h"

#include "model/text.h"

#include <QCoreApplication>
#include <QSysInfo>

namespace shakedown {
namespace {

constexpr int idWidth = 15;

QString targetText(const Target& target, const MachineReport& machine) {
    QStringList parts{titleOf(target), target.driver, target.runtime};
    parts.removeAll({});
    parts.removeDuplicates();
    const QString indent(idWidth, ' ');
    QString text = ("  " + target.id).leftJustified(idWidth) + parts.join(", ") + '\n';
    for (const auto& [name, value] : target.facts.asKeyValueRange()) {
        text += indent + name + ": " + value + '\n';
    }
    if (machine.checks.contains(target.id)) {
        text += indent + tr("Smoke checks: %1\n").arg(checksSummary(machine.checks[target.id]));
    }
    return text;
}

} // namespace

QString measureText(double value) {
    return value >= 10 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 2);
}

QString checksSummary(const std::vector<SmokeCheck>& checks) {
    QStringList parts{tr("passed")};
    for (const SmokeCheck& check : checks) {
        if (check.status == Status::Failed) {
            return tr("failed at “%1”: %2").arg(check.name, check.detail);
        }
        if (check.value) {
            parts << measureText(*check.value) + " " + check.unit;
        }
    }
    return parts.join(", ");
}

QString machineText(const MachineReport& machine) {
    QString text = tr("Shakedown %1 on %2, %3\n")
                       .arg(QCoreApplication::applicationVersion(), QSysInfo::prettyProductName(),
                            QSysInfo::currentCpuArchitecture());
    for (const MachineReport::Device& device : machine.devices) {
        text +=
            '\n' + device.title + (device.summary.isEmpty() ? "" : ", " + device.summary) + '\n';
        for (const QString& id : device.targets) {
            text += targetText(*std::ranges::find(machine.targets, id, &Target::id), machine);
        }
    }
    text += '\n';
    for (const auto& [api, why] : machine.problems.asKeyValueRange()) {
        const bool some = std::ranges::count(machine.targets, api, &Target::api) > 0;
        text += QString(nameOf(api)).leftJustified(idWidth) +
                (some ? tr("incomplete: %1 %2") : tr("unavailable: %1 %2"))
                    .arg(why.summary, why.remedy)
                    .trimmed() +
                '\n';
    }
    for (const auto& [name, choice] : machine.saved.asKeyValueRange()) {
        text += tr("target %1: %2, %3\n").arg(name, choice.device.value_or(""), summaryOf(choice));
    }
    for (const Fact& toolchain : machine.toolchains) {
        text += tr("toolchain %1: %2\n").arg(toolchain.name, toolchain.value);
    }
    return text;
}

} // namespace shakedown
