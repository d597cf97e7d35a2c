#include "results/test_evidence.h"

#include "causes/toned_lines.h"
#include "model/text.h"
#include "testing/frameworks.h"
#include "widgets/code_style.h"
#include "widgets/parts.h"

namespace shakedown {
namespace {

QString commandTextOf(const RunState& state, const TestId& test) {
    const EntryRecord entry = state.run().entries.value(test.entry);
    if (entry.command.program.isEmpty()) {
        return {};
    }
    QString text = shellLine(entry.command);
    if (test.name != test.entry && !runsOneCase(entry.framework, entry.command)) {
        if (const auto alone = commandForCase(entry.framework, entry.command, test.name,
                                              state.folder() + "/case.flags")) {
            text += tr("\n\n# Only this case:\n") + shellLine(*alone);
        }
    }
    return text;
}

} // namespace

TestEvidence::TestEvidence(const RunState& state)
    : m_state(state), m_output(new OutputPane(state)), m_stacks(new StackView(state)),
      m_experiments(new ExperimentsView(state)) {
    m_command->setObjectName("command");
    styleAsCode(m_command, tr("Command"));
    m_libraries->setLineWrapMode(QPlainTextEdit::NoWrap);
    const QList<std::pair<QWidget*, QString>> pages{
        {m_output, tr("Output")},           {m_difference, tr("Diff")},
        {m_libraries, tr("Libraries")},     {m_stacks, tr("Stack")},
        {m_experiments, tr("Experiments")}, {m_command, tr("Command")}};
    for (const auto& [page, title] : pages) {
        addTab(holding(column({page}, {0, 8, 0, 0})), title);
    }
    m_outputChoice->setObjectName("outputChoice");
    m_outputChoice->setAccessibleName(tr("Whose output to show"));
    m_outputChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setCornerWidget(m_outputChoice);
    connect(m_outputChoice, &QComboBox::activated, this, [this](int item) {
        setCurrentIndex(Output);
        m_output->showOutput(m_outputs.value(item));
    });
}

QString TestEvidence::commandLine() const {
    return m_command->toPlainText().section("\n\n#", 0, 0);
}

void TestEvidence::showTest(const TestResult& test) {
    const Cause* known = m_state.run().causeOf(test.id);
    const Cause none;
    const Cause& cause = known != nullptr ? *known : none;
    const TestFinding* finding = m_state.run().findingOf(test.id);
    const Failure& failure = test.failure;
    offerOutputs(test);
    m_output->showSource(failure.file, failure.line);
    m_command->setPlainText(commandTextOf(m_state, test.id));
    const QList<TonedLine> difference = linesOfDifference(failure);
    m_difference->setLines(difference);
    m_libraries->setLines(linesOfLibraries(cause.libraries, cause.searched));
    m_stacks->showStacks(cause.stacks);
    m_experiments->showExperiments(finding != nullptr ? finding->experiments : QList<Experiment>());

    const QList<std::pair<Page, bool>> offered{
        {Difference, !failure.expected.isEmpty() || !failure.actual.isEmpty()},
        {Libraries, !cause.libraries.isEmpty()},
        {Stacks, !cause.stacks.isEmpty()},
        {Experiments, finding != nullptr}};
    Page telling = Output;
    const int before = currentIndex();
    for (const auto& [page, visible] : offered) {
        setTabVisible(page, visible);
        // Two short values are plain enough in the box above.
        telling = visible && (page != Difference || difference.size() > 3) ? page : telling;
    }
    const bool changed = std::exchange(m_mostTelling, telling) != telling;
    setCurrentIndex(changed || !isTabVisible(before) ? telling : before);
}

void TestEvidence::offerOutputs(const TestResult& test) {
    m_outputChoice->clear();
    m_outputs.clear();
    const auto offer = [this](const QString& title, const LogSpan& span) {
        m_outputs << span;
        m_outputChoice->addItem(title);
    };
    if (test.attempts.size() < 2) {
        offer(tr("This test"), test.output);
    } else {
        for (const Attempt& attempt : test.attempts) {
            offer(tr("%1 Attempt %2").arg(markOf(attempt.status).glyph).arg(m_outputs.size() + 1),
                  attempt.output);
        }
        const auto shown = std::ranges::find(test.attempts, test.status, &Attempt::status);
        m_outputChoice->setCurrentIndex(static_cast<int>(shown - test.attempts.begin()));
    }
    const QString log = m_state.run().entries.value(test.id.entry).log;
    if (!log.isEmpty() && (test.output.file != log || test.output.end != LogSpan::toEnd)) {
        offer(tr("Whole program"), {.file = log});
    }
    m_outputChoice->setVisible(m_outputs.size() > 1);
    m_output->showOutput(m_outputs.value(m_outputChoice->currentIndex()));
}

} // namespace shakedown
