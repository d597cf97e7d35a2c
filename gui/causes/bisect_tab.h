// A bisection's steps so far, beside the output of one of them or, at the end, the commit's diff.
#pragma once

#include "models/run_state.h"
#include "models/task.h"
#include "widgets/empty_view.h"
#include "widgets/output_pane.h"
#include "widgets/table_view.h"
#include "widgets/toned_text.h"

#include <QTabWidget>

namespace shakedown {

class BisectTab : public QWidget {
    Q_OBJECT

public:
    explicit BisectTab(const RunState& state);

private:
    void refresh();
    void loadPatch(const LogSpan& patch);

    const RunState& m_state;
    TableView* m_steps;
    QTabWidget* m_tabs = new QTabWidget;
    TonedText* m_patch = new TonedText(tr("The commit's changes"), "patch");
    OutputPane* m_output;
    EmptyView* m_content;
    QString m_patchPath; ///< The one that is shown.
    Task m_reading;
};

} // namespace shakedown
