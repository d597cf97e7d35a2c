// One test: why it failed, expected against actual, the source line, its output and its command.
#pragma once

#include "models/run_state.h"
#include "widgets/notice.h"
#include "widgets/output_pane.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace shakedown {

class TestDetails : public QWidget {
    Q_OBJECT

public:
    explicit TestDetails(const RunState& state);

    /// `standing` is its badge in the list: "new", "also on main".
    void showTest(const TestResult& test, const QString& standing);

signals:
    void rerunChosen(const TestId& test);
    void exclusionChosen(const TestId& test);

private:
    void offerOutputs(const TestResult& test);

    const RunState& m_state;
    TestId m_shown;
    QLabel* m_name = newParagraph({}, "title");
    QLabel* m_facts = newParagraph({}, "", Tone::Muted);
    QFrame* m_cause = newFrame("box");
    QLabel* m_message = newParagraph();
    QLabel* m_expected = newParagraph({}, "", Tone::Good);
    QLabel* m_actual = newParagraph({}, "", Tone::Bad);
    Notice* m_caveat = new Notice(Tone::Warn);
    QPushButton* m_rerun = newButton(tr("Rerun"), "rerunTest");
    QPushButton* m_exclude = newButton(tr("Exclude"), "excludeTest");
    QComboBox* m_outputChoice = new QComboBox;
    QList<LogSpan> m_outputs; ///< One for each item of that list.
    OutputPane* m_output;
    QPlainTextEdit* m_command = new QPlainTextEdit;
};

} // namespace shakedown
