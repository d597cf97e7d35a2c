#include "widgets/output_pane.h"

#include "widgets/log_view.h"
#include "widgets/source_view.h"

namespace shakedown {

OutputPane::OutputPane(const RunState& state)
    : QSplitter(Qt::Vertical), m_state(state), m_source(new SourceView), m_log(new LogView) {
    addWidget(m_source);
    addWidget(m_log);
    setChildrenCollapsible(false);
    setHandleWidth(8);
    setSizes({5500, 4500});
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(m_log, &LogView::locationChosen, this, &OutputPane::showSource);
    connect(&state, &RunState::replaced, this, [this] {
        showOutput({});
        showSource({}, 0);
    });
}

void OutputPane::showOutput(const LogSpan& span, bool growing) {
    m_log->showLog(m_state.folder(), span, growing);
}

void OutputPane::showSource(const QString& file, int line) {
    m_source->showSource(m_state.run(), file, line);
}

} // namespace shakedown
