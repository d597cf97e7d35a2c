#include "results/test_details.h"

#include "model/text.h"
#include "testing/google_test.h"
#include "widgets/log_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QTabWidget>

namespace shakedown {
namespace {

/// The values have lines of their own, so the message's copies of them go.
QString messageOf(const Failure& failure) {
    static const QRegularExpression valueLine(R"(\s*(?:expected|actual):.*|\s+Which is:.*)",
                                              QRegularExpression::CaseInsensitiveOption);
    QStringList lines = failure.message.split('\n');
    if (!failure.expected.isEmpty() && lines.size() > 1) {
        lines.removeIf([](const QString& line) {
            return valueLine
                .match(line, 0, QRegularExpression::NormalMatch,
                       QRegularExpression::AnchorAtOffsetMatchOption)
                .hasMatch();
        });
    }
    constexpr qsizetype mostLines = 5;
    return clipped(lines.mid(0, mostLines).join('\n'), 400) +
           (lines.size() > mostLines ? " …" : "");
}

QString labelled(const QString& label, const QString& value) {
    return value.isEmpty() ? value : label.leftJustified(10) + clipped(value, 160);
}

QString commandOf(const Run& run, const TestId& test) {
    const Command command = run.entries.value(test.entry).command;
    if (command.program.isEmpty()) {
        return {};
    }
    QString text = shellLine(command);
    if (test.name != test.entry) {
        text += tr("\n\n# Only this case:\n") + shellLine(withOnlyCases(command, {test.name}, {}));
    }
    return text;
}

} // namespace

TestDetails::TestDetails(const RunState& state) : m_state(state), m_output(new OutputPane(state)) {
    m_name->setObjectName("testName");
    m_message->setObjectName("testMessage");
    m_expected->setObjectName("expected");
    m_actual->setObjectName("actual");
    for (QLabel* label : {m_message, m_expected, m_actual}) {
        label->setFont(codeFont());
    }
    m_cause->setLayout(column({m_message, m_expected, m_actual}, {12, 8, 12, 8}, 3));
    m_cause->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_command->setObjectName("command");
    styleAsCode(m_command, tr("Command"));

    QPushButton* copy = newButton(tr("Copy command"), "copyCommand");
    auto* tabs = new QTabWidget;
    tabs->addTab(holding(column({m_output}, {0, 8, 0, 0})), tr("Output"));
    tabs->addTab(holding(column({m_command}, {0, 8, 0, 0})), tr("Command"));
    QHBoxLayout* heading = row({column({m_name, m_facts}, {}, 2), m_rerun, copy}, {}, 6);
    heading->setStretch(0, 1);
    QVBoxLayout* content = column({heading, m_cause, m_caveat, tabs}, {18, 12, 18, 12}, 6);
    content->setStretchFactor(tabs, 1);
    setLayout(content);

    connect(m_rerun, &QPushButton::clicked, this, [this] { emit rerunChosen(m_shown); });
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_command->toPlainText().section("\n\n#", 0, 0));
    });
    connect(&state, &RunState::detailsChanged, this,
            [this] { m_rerun->setEnabled(!m_state.isRunning()); });
}

void TestDetails::showTest(const TestResult& test, const QString& standing) {
    m_shown = test.id;
    m_name->setText(clipped(test.id.name, 200));
    QStringList facts{titleOf(test.reason), standing};
    if (!test.output.file.isEmpty()) {
        facts << durationText(test.seconds);
    }
    if (test.id.entry != test.id.name) {
        facts << tr("in %1").arg(test.id.entry);
    }
    facts.removeAll({});
    m_facts->setText(facts.join(" · "));

    const Failure& failure = test.failure;
    setTone(m_cause, test.status == Status::Failed ? Tone::Warn : Tone::Plain);
    m_cause->setVisible(!failure.message.isEmpty());
    showText(m_message, messageOf(failure));
    showText(m_expected, labelled(tr("Expected"), failure.expected));
    showText(m_actual, labelled(tr("Actual"), failure.actual));
    m_caveat->say({.summary = test.caveat});
    m_output->showOutput(test.output);
    m_output->showSource(failure.file, failure.line);
    m_command->setPlainText(commandOf(m_state.run(), test.id));
}

} // namespace shakedown
