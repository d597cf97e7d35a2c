#include "options/toolchain_picker.h"

#include "environment/toolchains.h"
#include "model/platform.h"

namespace shakedown {

ToolchainPicker::ToolchainPicker(const QString& chosen) {
    setObjectName("toolchain");
    addItem(tr("Automatic"), QString(""));
    addItem(tr("Whatever is on the PATH"), noToolchain);
    if (!chosen.isEmpty() && chosen != noToolchain) {
        addItem(tr("%1 (not found)").arg(chosen), chosen);
    }
    setCurrentIndex(std::max(0, findData(chosen)));
    m_finding.start([](const std::stop_token& stop, auto&&) { return findToolchains({}, stop); },
                    [this](const std::vector<Toolchain>& found) {
                        if (onWindows) {
                            setItemText(0, tr("Automatic: %1")
                                               .arg(found.empty() ? tr("no compiler was found")
                                                                  : found.front().title));
                        }
                        for (const Toolchain& one : found) {
                            if (const int saved = findData(one.id); saved >= 0) {
                                setItemText(saved, one.title);
                            } else {
                                addItem(one.title, one.id);
                            }
                        }
                    },
                    [this](const Diagnosis& failure) {
                        setItemText(0, tr("Automatic: %1").arg(failure.summary));
                    });
}

} // namespace shakedown
