#include "causes/bisect_tab.h"

#include "causes/toned_lines.h"
#include "process/files.h"

namespace shakedown {
namespace {

constexpr int patchPage = 0;
constexpr int stepOutputPage = 1;

bool isFirstBad(const BisectStep& step, const Bisection& state) {
    return state.firstBad() != nullptr && state.firstBad()->content() == step.revision.content();
}

Row rowOfStep(const BisectStep& step, qsizetype number, const Bisection& state) {
    constexpr std::array statuses{Status::Passed, Status::Failed, Status::Skipped};
    const Mark mark = markOf(statuses.at(static_cast<std::size_t>(step.mark)));
    const bool first = isFirstBad(step, state);
    return {{mark.glyph + " " + (first ? QObject::tr("first bad") : QObject::tr(nameOf(step.mark))),
             mark.tone, number},
            {step.revision.shortCommit() + " " +
             (step.revision.snapshot.isEmpty() ? step.revision.subject : step.revision.name)},
            {step.detail, Tone::Muted}};
}

} // namespace

BisectTab::BisectTab(const RunState& state)
    : m_state(state),
      m_steps(new TableView(tr("Steps"), "bisectSteps",
                            {{tr("Result"), 100}, {tr("Commit")}, {tr("Detail"), 170}})),
      m_output(new OutputPane(state)),
      m_content(new EmptyView(
          newSplitter("bisect", m_steps, holding(column({m_tabs}, {14, 4, 14, 12})), 50))) {
    m_tabs->addTab(holding(column({m_patch}, {0, 8, 0, 0})), tr("Diff"));
    m_tabs->addTab(holding(column({m_output}, {0, 8, 0, 0})), tr("Output"));
    setLayout(column({m_content}));
    connect(&state, &RunState::detailsChanged, this, &BisectTab::refresh);
    connect(m_steps, &TableView::rowPicked, this,
            [this] { m_tabs->setCurrentIndex(stepOutputPage); });
    connect(m_steps, &TableView::currentRowChanged, this, [this](int position) {
        m_output->showOutput(
            m_state.run().bisection.value_or(Bisection()).steps.value(position).output);
    });
}

void BisectTab::refresh() {
    const Bisection state = m_state.run().bisection.value_or(Bisection());
    QList<Row> rows;
    for (const BisectStep& step : state.steps) {
        rows << rowOfStep(step, rows.size(), state);
    }
    const bool grew = rows.size() != m_steps->model()->rowCount();
    m_steps->setRows(rows);
    if (grew) {
        m_steps->selectRow(static_cast<int>(rows.size()) - 1);
    }
    rows.isEmpty()
        ? m_content->showEmpty(
              {}, tr("Both ends are checked first. Each commit appears here once it is tried."))
        : m_content->showContent();
    const auto firstBad = std::ranges::find_if(
        state.steps, [&state](const BisectStep& step) { return isFirstBad(step, state); });
    if (firstBad != state.steps.end() && (grew || m_patchPath.isEmpty())) {
        m_steps->selectRow(static_cast<int>(firstBad - state.steps.begin()));
    }
    loadPatch(state.patch);
}

void BisectTab::loadPatch(const LogSpan& patch) {
    const QString path = patch.file.isEmpty() ? QString() : m_state.folder() + "/" + patch.file;
    m_tabs->setTabVisible(patchPage, !path.isEmpty());
    if (std::exchange(m_patchPath, path) == path || path.isEmpty()) {
        return;
    }
    m_tabs->setCurrentIndex(patchPage);
    m_patch->setLines({});
    m_reading.start([path](auto&&...) { return linesOfPatch(readFile(path)).mid(0, 20'000); },
                    [this](const QList<TonedLine>& lines) { m_patch->setLines(lines); },
                    [this](const Diagnosis& why) { m_patch->setLines({{why.summary}}); });
}

} // namespace shakedown
