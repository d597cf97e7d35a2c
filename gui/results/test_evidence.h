// The tabs under a test: its output, and whatever else there is to see of why it failed.
#pragma once

#include "causes/experiments_view.h"
#include "causes/stack_view.h"
#include "widgets/output_pane.h"
#include "widgets/toned_text.h"

#include <QComboBox>
#include <QTabWidget>

namespace shakedown {

class TestEvidence : public QTabWidget {
    Q_OBJECT

public:
    explicit TestEvidence(const RunState& state);

    /// Opens the most telling tab, unless that is the same as the last time.
    void showTest(const TestResult& test);

    /// The entry's, for this system's shell.
    [[nodiscard]] QString commandLine() const;

private:
    enum Page { Output, Difference, Libraries, Stacks, Experiments, CommandLine };

    void offerOutputs(const TestResult& test);

    const RunState& m_state;
    QComboBox* m_outputChoice = new QComboBox;
    QList<LogSpan> m_outputs; ///< One for each item of that list.
    OutputPane* m_output;
    TonedText* m_difference = new TonedText(tr("Expected against actual"), "valueDiff");
    TonedText* m_libraries = new TonedText(tr("Libraries"), "libraries");
    StackView* m_stacks;
    ExperimentsView* m_experiments;
    QPlainTextEdit* m_command = new QPlainTextEdit;
    Page m_mostTelling = Output;
};

} // namespace shakedown
