// The frames of a sanitizer's report or a backtrace, beside the source of the selected one.
#pragma once

#include "models/run_state.h"
#include "widgets/source_view.h"
#include "widgets/table_view.h"

#include <QSplitter>

namespace shakedown {

class StackView : public QSplitter {
    Q_OBJECT

public:
    explicit StackView(const RunState& state);

    /// Selects the first frame in the project's own code.
    void showStacks(const QList<Stack>& stacks);

private:
    TableView* m_table;
    SourceView* m_source = new SourceView;
    QList<Frame> m_frames; ///< One for each row; a heading's is empty.
};

} // namespace shakedown
