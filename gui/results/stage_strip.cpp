#include "results/stage_strip.h"

#include "model/text.h"
#include "widgets/parts.h"

namespace shakedown {

StageStrip::StageStrip(const RunState& state) : m_state(state) {
    QHBoxLayout* line = row({}, {}, 6);
    for (std::size_t i = 0; i < namesOf(StageName{}).size(); ++i) {
        const auto name = static_cast<StageName>(i);
        auto* button = new SpanButton(nameOf(name), "stage");
        button->setAccessibleName(titleOf(name));
        button->setToolTip(tr("Show this stage's log"));
        connect(button, &QPushButton::clicked, this, [this, name] { emit stageChosen(name); });
        line->addWidget(button);
        m_buttons.insert(name, button);
    }
    line->addStretch();
    setLayout(line);
    connect(&state, &RunState::detailsChanged, this, &StageStrip::refresh);
}

void StageStrip::refresh() {
    const Run& run = m_state.run();
    for (const auto& [name, button] : m_buttons.asKeyValueRange()) {
        const auto stage = std::ranges::find(run.stages, name, &Stage::name);
        const bool reached = stage != run.stages.end();
        const std::optional<Status> status = reached ? stage->status : std::nullopt;
        if (!reached) {
            button->setSpans({{"○", Tone::Muted}, {titleOf(name), Tone::Muted}});
        } else if (!status) {
            button->setSpans(
                {{"●", Tone::Accent}, {titleOf(name), Tone::Plain, Span::Style::Bold}});
        } else {
            const Mark mark = markOf(*status);
            button->setSpans({{mark.glyph, mark.tone, Span::Style::Bold},
                              {titleOf(name)},
                              {durationText(stage->seconds), Tone::Muted, Span::Style::Italic}});
        }
        button->setEnabled(reached);
        button->setVisible(run.plans(name) && (reached || run.verdict != Verdict::Measured));
    }
}

} // namespace shakedown
