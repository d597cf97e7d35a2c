#include "run/target_picker.h"

#include "model/text.h"
#include "models/table_model.h"
#include "widgets/parts.h"

namespace shakedown {

TargetPicker::TargetPicker() : SpanButton("hardware") {
    m_menu->setToolTipsVisible(true);
    setMenu(m_menu);
    probe();
}

void TargetPicker::probe() {
    const auto show = [this](const std::vector<ApiDevices>& devices) {
        m_devices = devices;
        fillMenu();
        setTarget(m_target);
    };
    show({});
    m_probing.start([](const std::stop_token& stop, auto&&) { return listDevices(stop); }, show,
                    [show](const Diagnosis& failure) { show({{.whyNone = failure.summary}}); });
}

void TargetPicker::setTarget(const QString& idOrApi) {
    m_target = idOrApi;
    for (const ApiDevices& devices : m_devices) {
        if (const Target* target = pickTarget(devices.targets, m_target)) {
            m_target = target->id;
            setSpans(
                {{"●", target->software ? Tone::Warn : Tone::Good},
                 {target->device},
                 {"· " + titleOf(target->api)},
                 {target->software ? tr("software") : QString(), Tone::Muted, Span::Style::Italic},
                 {"▾"}});
            return;
        }
    }
    const bool looking = m_devices.empty();
    setSpans({{"○", looking ? Tone::Muted : Tone::Bad},
              {m_target},
              {looking ? tr("looking…") : tr("not found"), Tone::Muted, Span::Style::Italic},
              {"▾"}});
}

void TargetPicker::fillMenu() {
    m_menu->clear();
    for (const ApiDevices& devices : m_devices) {
        for (const Target& target : devices.targets) {
            QAction* action = m_menu->addAction(withoutShortcuts(titleOf(target)));
            action->setObjectName(target.id);
            action->setToolTip(plainTip(target.id + ", " + target.driver));
            connect(action, &QAction::triggered, this, [this, id = target.id] {
                setTarget(id);
                emit chosen();
            });
        }
        if (devices.targets.empty()) {
            const QString why = clipped(devices.whyNone.section(" (", 0, 0), 80);
            QAction* action =
                m_menu->addAction(withoutShortcuts(titleOf(devices.api) + ": " + why));
            action->setToolTip(plainTip(devices.whyNone));
            action->setEnabled(false);
        }
    }
    m_menu->addSeparator();
    m_menu->addAction(tr("Smoke-test this device now"), this, &TargetPicker::smokeTestWanted)
        ->setObjectName("smokeNow");
    // Queued, as looking again deletes this action.
    connect(m_menu->addAction(tr("Look again")), &QAction::triggered, this, &TargetPicker::probe,
            Qt::QueuedConnection);
}

} // namespace shakedown
