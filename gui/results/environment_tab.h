// What a run was made with: commits, device, driver, tools and options.
#pragma once

#include "models/run_state.h"
#include "widgets/table_view.h"

namespace shakedown {

class EnvironmentTab : public TableView {
    Q_OBJECT

public:
    explicit EnvironmentTab(const RunState& state);
};

} // namespace shakedown
