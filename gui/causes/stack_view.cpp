#include "causes/stack_view.h"

#include <QHeaderView>

namespace shakedown {

StackView::StackView(const RunState& state)
    : QSplitter(Qt::Vertical),
      m_table(new TableView(tr("Stack"), "stack", {{tr("Function")}, {tr("Where"), 210}})) {
    m_table->header()->hide();
    m_table->setMinimumHeight(50);
    addWidget(m_table);
    addWidget(m_source);
    setChildrenCollapsible(false);
    setHandleWidth(8);
    setSizes({5000, 5000});
    connect(m_table, &TableView::currentRowChanged, this, [this, &state](int position) {
        const Frame frame = m_frames.value(position);
        m_source->showSource(state.run(), frame.file, frame.line);
    });
}

void StackView::showStacks(const QList<Stack>& stacks) {
    m_frames.clear();
    QList<Row> rows;
    for (const Stack& stack : stacks) {
        m_frames << Frame();
        rows << Row{{stack.title, Tone::Warn}, {}};
        for (const Frame& frame : stack.frames) {
            m_frames << frame;
            const QString place = frame.own ? placeOf(frame) : placeOf(frame).section('/', -1);
            rows << Row{{"  " + frame.function, frame.own ? Tone::Plain : Tone::Muted},
                        {place, frame.own ? Tone::Accent : Tone::Muted}};
        }
    }
    m_table->setRows({});
    m_table->setRows(rows);
    const auto own = std::ranges::find_if(m_frames, &Frame::own);
    m_table->selectRow(own == m_frames.end() ? 0 : static_cast<int>(own - m_frames.begin()));
}

} // namespace shakedown
