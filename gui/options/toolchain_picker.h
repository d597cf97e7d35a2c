// A list of the compilers that this machine has, filled in the background.
#pragma once

#include "models/task.h"

#include <QComboBox>

namespace shakedown {

class ToolchainPicker : public QComboBox {
public:
    explicit ToolchainPicker(const QString& chosen);

    /// Its id; empty leaves the choice to Shakedown.
    [[nodiscard]] QString toolchain() const { return currentData().toString(); }

private:
    Task m_finding;
};

} // namespace shakedown
