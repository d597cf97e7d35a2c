#include "run/target_picker.h"

#include "model/text.h"
#include "models/table_model.h"
#include "widgets/parts.h"

#include <QWidgetAction>

namespace shakedown {

TargetPicker::TargetPicker(const DeviceList& devices) : SpanButton("hardware"), m_devices(devices) {
    m_menu->setToolTipsVisible(true);
    setMenu(m_menu);
    connect(&devices, &DeviceList::changed, this, &TargetPicker::refresh);
    connect(m_menu, &TickMenu::ticked, this,
            [this](const QAction* action) { tick(action->objectName()); });
    refresh();
}

void TargetPicker::setRecipe(Recipe recipe) {
    if (recipe != m_recipe) {
        m_recipe = std::move(recipe);
        refresh();
    }
}

void TargetPicker::refresh() {
    fillMenu();
    setTargets(m_targets);
}

void TargetPicker::setTargets(const QStringList& targets) {
    QStringList ids;
    for (const QString& name : targets) {
        const Target* device = m_devices.find(name);
        ids << (device != nullptr ? device->id : name.toLower());
    }
    ids.removeDuplicates();
    m_targets = ids;
    for (QAction* action : m_menu->actions()) {
        action->setChecked(m_targets.contains(action->objectName()));
    }
    showChoice();
}

void TargetPicker::tick(const QString& id) {
    QStringList targets = m_targets;
    if (!targets.removeOne(id)) {
        targets << id;
    }
    setTargets(targets.isEmpty() ? m_targets : targets);
    emit chosen();
}

void TargetPicker::showChoice() {
    const QString& first = m_targets.first();
    const Target* device = m_devices.find(deviceOf(m_recipe, first));
    const bool software = std::ranges::any_of(m_targets, [this](const QString& name) {
        const Target* one = m_devices.find(deviceOf(m_recipe, name));
        return one != nullptr && one->software;
    });
    const Span dot{"●", software ? Tone::Warn : Tone::Good};
    const auto aside = [](const QString& text) {
        return Span{text, Tone::Muted, Span::Style::Italic};
    };
    if (m_targets.size() > 1) {
        setSpans({dot,
                  {clipped(m_targets.join(", "), 40)},
                  aside(software ? tr("some are software") : QString()),
                  {"▾"}});
    } else if (device != nullptr) {
        setSpans({dot,
                  {apiIn(first) ? device->device : first},
                  {"· " + dotted({titleOf(device->api),
                                  clipped(summaryOf(settingsOf(m_recipe, first).choice), 30)})},
                  aside(software ? tr("software") : QString()),
                  {"▾"}});
    } else {
        const std::optional<Api> api = apiIn(deviceOf(m_recipe, first));
        const bool looking = api && m_devices.pending().contains(*api);
        setSpans({{"○", looking ? Tone::Muted : Tone::Bad},
                  {first},
                  aside(looking ? tr("looking…") : tr("not found")),
                  {"▾"}});
    }
}

void TargetPicker::addHeading(const QString& text, const QString& tip) {
    QLabel* label = newLabel(text, "caption");
    label->setContentsMargins(8, 5, 8, 1);
    label->setToolTip(plainTip(tip));
    auto* action = new QWidgetAction(m_menu);
    action->setDefaultWidget(label);
    action->setEnabled(false);
    m_menu->addAction(action);
}

void TargetPicker::addTarget(const QString& id, const QString& text, const QString& tip) {
    QAction* action = m_menu->addAction(withoutShortcuts(clipped(text, 80)));
    action->setObjectName(id);
    action->setCheckable(true);
    action->setToolTip(plainTip(tip));
    connect(action, &QAction::triggered, this, [this, id] {
        setTargets({id});
        emit chosen();
    });
}

void TargetPicker::fillMenu() {
    const MachineReport& machine = m_devices.machine();
    m_menu->clear();
    for (const MachineReport::Device& device : machine.devices) {
        addHeading(clipped(dotted({device.title, device.summary}), 90));
        for (const QString& id : device.targets) {
            const Target& target = *m_devices.find(id);
            addTarget(id,
                      dotted({titleOf(target.api), target.api == Api::Cpu ? QString() : id,
                              target.software ? tr("software") : QString(),
                              summaryOf(settingsOf(m_recipe, id).choice)}),
                      dotted({titleOf(target), target.driver}));
        }
    }
    addHeading(tr("Saved targets"));
    const QMap<QString, TargetChoice> saved = savedTargets(m_recipe, machine.targets);
    for (const auto& [name, choice] : saved.asKeyValueRange()) {
        const Target* device = m_devices.find(*choice.device);
        const QString where = device != nullptr && device->software
                                  ? tr("%1 (software)").arg(*choice.device)
                                  : *choice.device;
        addTarget(name, dotted({name, where == "cpu" ? QString() : where, summaryOf(choice)}),
                  device != nullptr ? titleOf(*device) : QString());
    }
    for (const QString& name : std::as_const(m_targets)) {
        if (m_devices.find(name) == nullptr && !saved.contains(name)) {
            addTarget(name, tr("%1 (not found)").arg(name), {}); // So that it can be unticked.
        }
    }
    m_menu->addSeparator();
    for (const Api api : m_devices.pending()) {
        addHeading(tr("%1: looking…").arg(titleOf(api)));
    }
    for (const auto& [api, why] : machine.problems.asKeyValueRange()) {
        const QString reason = clipped(why.summary.section(" (", 0, 0), 70);
        addHeading(reason.startsWith(titleOf(api)) ? reason : titleOf(api) + ": " + reason,
                   why.summary + "\n" + why.remedy);
    }
    addHeading(tr("Click a name to choose it. Tick several boxes (Space) to compare them."));
    m_menu->addSeparator();
    const auto add = [this](const QString& text, const char* name, void (TargetPicker::*signal)()) {
        m_menu->addAction(text, this, signal)->setObjectName(name);
    };
    add(tr("Edit this target…"), "editTarget", &TargetPicker::editWanted);
    add(tr("New target…"), "newTarget", &TargetPicker::newWanted);
    add(tr("Smoke-test this device now"), "smokeNow", &TargetPicker::smokeTestWanted);
}

} // namespace shakedown
