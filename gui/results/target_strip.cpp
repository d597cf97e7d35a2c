#include "results/target_strip.h"

#include "models/table_model.h"
#include "widgets/styled_text.h"

namespace shakedown {

TargetStrip::TargetStrip(const RunState& state, const GroupState& group)
    : m_state(state), m_group(group) {
    setProperty("role", "box");
    m_sentence->setObjectName("groupVerdict");
    setLayout(row({m_sentence, Stretch(), m_buttons}, {14, 3, 8, 3}));
    connect(&group, &GroupState::changed, this, &TargetStrip::refresh);
    connect(&state, &RunState::replaced, this, &TargetStrip::refresh);
    hide();
}

void TargetStrip::refresh() {
    const TargetGrid& grid = m_group.grid();
    const QStringList& targets = m_state.run().request.targets;
    setVisible(!grid.columns.isEmpty());
    const Mark mark = markOf(m_state.isRunning() ? Verdict::Running : grid.verdict);
    setTone(this, mark.tone);
    setTone(m_sentence, m_state.isRunning() ? Tone::Plain : mark.tone);
    m_sentence->setText(m_state.isRunning()
                            ? tr("Target %1 of %2")
                                  .arg(targets.indexOf(m_state.run().request.target) + 1)
                                  .arg(targets.size())
                            : mark.glyph + " " + grid.sentence);
    clearLayout(m_buttons);
    for (qsizetype at = 0; at < grid.columns.size(); ++at) {
        const GridColumn& column = grid.columns[at];
        const Mark own = column.verdict ? markOf(*column.verdict) : Mark{"○", Tone::Muted};
        auto* button = new SpanButton("groupTarget", "stage");
        const bool shown = column.target == m_state.run().request.target;
        button->setSpans(
            {{own.glyph, own.tone, Span::Style::Bold},
             {column.title(), Tone::Plain, shown ? Span::Style::Bold : Span::Style::Plain}});
        button->setAccessibleName(column.title() + ": " + column.sentence);
        button->setToolTip(plainTip((column.hardware + "\n" + column.sentence).trimmed()));
        button->setEnabled(column.verdict.has_value());
        connect(button, &QPushButton::clicked, this, [this, at] { emit columnChosen(at); });
        m_buttons->addWidget(button);
    }
}

} // namespace shakedown
