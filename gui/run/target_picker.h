// A button that lists this machine's devices and the project's saved targets, and says why an API
// has no device. Several may be ticked.
#pragma once

#include "models/device_list.h"
#include "run/tick_menu.h"
#include "widgets/styled_text.h"

namespace shakedown {

class TargetPicker : public SpanButton {
    Q_OBJECT

public:
    explicit TargetPicker(const DeviceList& devices);

    /// Never empty. One stays even if its device is absent, so that the run says so rather than use
    /// another.
    [[nodiscard]] const QStringList& targets() const { return m_targets; }
    void setTargets(const QStringList& targets);

    /// All layers of the project's settings, for the targets that they name.
    void setRecipe(Recipe recipe);

signals:
    void chosen();
    void editWanted();
    void newWanted();
    void smokeTestWanted();

private:
    void refresh();
    void showChoice();
    void fillMenu();
    void addHeading(const QString& text, const QString& tip = {});
    void addTarget(const QString& id, const QString& text, const QString& tip);
    void tick(const QString& id);

    const DeviceList& m_devices;
    QStringList m_targets{"cpu"};
    Recipe m_recipe = builtInTargets();
    TickMenu* m_menu = new TickMenu(this);
};

} // namespace shakedown
