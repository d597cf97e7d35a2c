#include "ci/steps_tab.h"

#include "jobs/ci/job_run.h"
#include "model/text.h"

namespace shakedown {
namespace {

Cell stateCell(const StepRecord& step, bool running) {
    if (!step.end) {
        if (step.started) {
            return running ? Cell{tr("● running"), Tone::Accent}
                           : Cell{tr("■ stopped"), Tone::Warn};
        }
        return {running ? tr("○ waiting") : tr("○ not run"), Tone::Muted};
    }
    if (step.missed) {
        return {tr("▲ skipped"), Tone::Warn};
    }
    if (step.end == StepEnd::Failed) {
        return statusCell(Status::Failed);
    }
    if (step.end == StepEnd::Skipped) {
        return statusCell(Status::Skipped);
    }
    return step.action == StepAction::Replace ? Cell{tr("⇄ replaced"), Tone::Good}
                                              : statusCell(Status::Passed);
}

} // namespace

StepsTab::StepsTab(const RunState& state)
    : m_state(state),
      m_table(new TableView(tr("Steps"), "jobSteps",
                            {{tr("Status"), 104}, {tr("Step")}, {tr("Time"), 84, Qt::AlignRight}})),
      m_output(new OutputPane(state)) {
    m_table->setSortingEnabled(false);
    m_why->setObjectName("stepRemark");
    m_resume->setToolTip(tr("Run this step and those after it, in the workspace as it is now, with "
                            "your changes to the plan"));
    QVBoxLayout* details = column(
        {m_why, row({m_resume, m_goOn, m_terminal, m_plan, Stretch()}, {}, 6), m_problem, m_output},
        {14, 12, 14, 12});
    details->setStretchFactor(m_output, 1);
    setLayout(column({newSplitter("jobSteps", m_table, holding(details), 38)}));
    connect(m_table, &TableView::currentRowChanged, this, &StepsTab::showStep);
    connect(m_table, &TableView::rowPicked, this, [this] { m_userChoseRow = true; });
    const auto resumeAt = [this](int offset) {
        emit resumeWanted(requestToResume(m_state.run(), m_table->currentRow() + offset));
    };
    connect(m_resume, &QPushButton::clicked, this, [resumeAt] { resumeAt(0); });
    connect(m_goOn, &QPushButton::clicked, this, [resumeAt] { resumeAt(1); });
    connect(m_terminal, &QPushButton::clicked, this, &StepsTab::openTerminal);
    connect(m_plan, &QPushButton::clicked, this,
            [this] { emit planWanted(m_state.run().request); });
    connect(&state, &RunState::replaced, this, [this] {
        m_userChoseRow = false;
        m_table->setRows({});
    });
    connect(&state, &RunState::detailsChanged, this, &StepsTab::refresh);
}

void StepsTab::refresh() {
    const std::vector<StepRecord>& steps = m_state.run().steps;
    QList<Row> rows;
    int telling = 0;
    for (const StepRecord& step : steps) {
        rows << Row{
            stateCell(step, m_state.isRunning()),
            {step.name, step.started ? Tone::Plain : Tone::Muted},
            {step.started && step.end ? durationText(step.seconds) : QString(), Tone::Muted}};
        const StepRecord& before = steps[telling];
        const bool settled = !m_state.isRunning() && ((before.failsJob() && !before.carried) ||
                                                      (before.missed && !step.failsJob()));
        telling =
            (step.started || step.missed || step.failsJob()) && !settled ? step.index : telling;
    }
    m_table->setRows(rows);
    if (!m_userChoseRow && !rows.isEmpty()) {
        m_table->selectRow(telling);
    }
    showStep();
}

void StepsTab::showStep() {
    const Run& run = m_state.run();
    const int at = m_table->currentRow();
    const StepRecord step = at >= 0 && at < std::ssize(run.steps) ? run.steps[at] : StepRecord();
    showText(m_why,
             QStringList{step.why, step.carried ? tr("It is from the earlier run.") : QString(),
                         step.mayFail && step.end == StepEnd::Failed
                             ? tr("The job allows it to fail.")
                             : QString()}
                 .join(' ')
                 .trimmed());
    m_resume->setEnabled(canResumeAt(run, at));
    m_goOn->setVisible(step.failsJob() && canResumeAt(run, at + 1));
    m_terminal->setEnabled(!step.command.program.isEmpty() && !m_state.isRunning());
    m_problem->hide();
    m_output->showOutput(step.output, step.started && !step.end && m_state.isRunning());
}

void StepsTab::openTerminal() {
    try {
        openTerminalAtStep(m_state.run(), m_table->currentRow());
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

} // namespace shakedown
