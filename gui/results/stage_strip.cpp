#include "results/stage_strip.h"

#include "model/text.h"
#include "widgets/parts.h"

namespace shakedown {
namespace {

/// Its mark, its title and, once it has ended, its time.
Spans spansOf(const Stage& stage) {
    if (!stage.status) {
        return {{"●", Tone::Accent}, {titleOf(stage.name), Tone::Plain, Span::Style::Bold}};
    }
    const Mark mark = markOf(*stage.status);
    return {{mark.glyph, mark.tone, Span::Style::Bold},
            {titleOf(stage.name)},
            {durationText(stage.seconds), Tone::Muted, Span::Style::Italic}};
}

} // namespace

StageStrip::StageStrip(const RunState& state) : m_state(state) {
    QHBoxLayout* line = row({}, {}, 6);
    for (std::size_t i = 0; i < namesOf(StageName{}).size(); ++i) {
        const auto name = static_cast<StageName>(i);
        auto* button = new SpanButton(nameOf(name), "stage");
        button->setAccessibleName(titleOf(name));
        button->setFocusPolicy(Qt::NoFocus); // The Log tab has the same, in one stop.
        connect(button, &QPushButton::clicked, this, [this, name] { emit stageChosen(name); });
        line->addWidget(button);
        m_buttons.insert(name, button);
    }
    line->addStretch();
    setLayout(line);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&state, &RunState::detailsChanged, this, &StageStrip::refresh);
}

void StageStrip::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void StageStrip::refresh() {
    const Run& run = m_state.run();
    int spare = width() + layout()->spacing();
    for (const auto& [name, button] : m_buttons.asKeyValueRange()) {
        const auto stage = std::ranges::find(run.stages, name, &Stage::name);
        const bool reached = stage != run.stages.end();
        button->setSpans(reached ? spansOf(*stage)
                                 : Spans{{"○", Tone::Muted}, {titleOf(name), Tone::Muted}});
        button->setToolTip(reached && stage->status
                               ? tr("Took %1. Show its log").arg(durationText(stage->seconds))
                               : tr("Show this stage's log"));
        button->setEnabled(reached);
        button->setVisible(run.plans(name) && (reached || run.verdict != Verdict::Measured));
        spare -= button->isHidden() ? 0 : button->sizeHint().width() + layout()->spacing();
    }
    dropShortestTimes(-spare);
}

void StageStrip::dropShortestTimes(int excess) {
    auto stages = m_state.run().stages;
    std::ranges::sort(stages, {}, &Stage::seconds);
    for (const Stage& stage : stages) {
        if (SpanButton* button = m_buttons.value(stage.name); excess > 0 && !button->isHidden()) {
            excess -= button->sizeHint().width();
            button->setSpans(spansOf(stage).first(2));
            excess += button->sizeHint().width();
        }
    }
}

} // namespace shakedown
