#include "reports/setup_report_text.h"

#include "model/text.h"

namespace shakedown {
namespace {

QString requirementText(const RequirementCheck& check) {
    QString text = QString(nameOf(check.status)).leftJustified(8) + check.name + ": " +
                   check.detail() +
                   (check.origin.isEmpty() ? QString() : tr(" (from %1)").arg(check.origin)) + '\n';
    if (check.status == Status::Passed) {
        return text;
    }
    const QString indent(10, ' ');
    for (const Install& install : check.installs) {
        QStringList lines;
        for (const Command& command : install.commands) {
            lines << shellLine(command);
        }
        text += indent + tr("With %1: ").arg(nameOf(install.installer)) +
                lines.join('\n' + indent + "  ") + '\n';
    }
    for (const ToolCopy& copy : check.copies) {
        text +=
            indent + tr("%1 is in %2. Name that under \"tools\".\n").arg(copy.version, copy.folder);
    }
    return check.instructions.isEmpty() ? text : text + indent + check.instructions + '\n';
}

} // namespace

QString readinessText(const DependencyOffer& offer) {
    switch (offer.kind) {
    case ChoiceKind::Prebuilt:
        return offer.ready ? tr("in the cache") : tr("the next run downloads it");
    case ChoiceKind::Folder:
        return offer.ready ? tr("a folder") : tr("the folder does not exist");
    case ChoiceKind::System:
        return tr("whatever this machine has");
    case ChoiceKind::Source:
        return tr("built once, then cached");
    default:
        return tr("the packages of the project's manifest");
    }
}

QString setupText(const SetupReport& setup) {
    QString text;
    for (const RequirementCheck& check : setup.requirements) {
        text += requirementText(check);
    }
    for (const DependencyState& state : setup.dependencies) {
        text += tr("Dependency %1\n").arg(state.name);
        for (const DependencyOffer& offer : state.offers) {
            text += (offer.name == state.chosen ? "  * " : "    ") +
                    dotted({offer.name, readinessText(offer), offer.origin}) + '\n';
        }
    }
    if (!setup.python.isEmpty()) {
        text += tr("Python: %1 (%2)\n")
                    .arg(setup.python,
                         setup.pythonReady ? tr("in the cache") : tr("the next run makes it"));
    }
    return text + (setup.gaps() == 0 ? tr("Nothing is missing.\n")
                                     : counted(setup.gaps(), "1 thing is missing.\n",
                                               "%1 things are missing.\n"));
}

QString diskText(const QList<DiskItem>& items) {
    QMap<DiskKind, QList<DiskItem>> byKind;
    for (const DiskItem& item : items) {
        byKind[item.kind] << item;
    }
    QString text;
    for (const auto& [kind, group] : byKind.asKeyValueRange()) {
        text += bytesText(bytesOf(group)).rightJustified(10) + "  " + titleOf(kind) + " (" +
                nameOf(kind) + ")\n";
        for (const DiskItem& item : kind == DiskKind::Logs ? QList<DiskItem>() : group) {
            text += bytesText(item.bytes).rightJustified(10) + "    " +
                    dotted({item.title, item.keptBecause}) + '\n';
        }
    }
    return text;
}

} // namespace shakedown
