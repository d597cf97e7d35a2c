#include "results/test_details.h"

#include "model/text.h"
#include "testing/frameworks.h"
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

QString commandOf(const RunState& state, const TestId& test) {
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

QString factsOf(const Run& run, const TestResult& test, const QString& standing) {
    QStringList facts{titleOf(test.reason), standing};
    if (test.attempts.size() > 1) {
        facts << tr("failed %1 of %2 attempts")
                     .arg(std::ranges::count(test.attempts, Status::Failed, &Attempt::status))
                     .arg(test.attempts.size());
    }
    if (!test.output.file.isEmpty()) {
        facts << durationText(test.seconds);
    }
    if (test.id.entry != test.id.name) {
        facts << tr("in %1").arg(test.id.entry);
    }
    if (const QStringList labels = run.entries.value(test.id.entry).labels; !labels.isEmpty()) {
        facts << tr("labelled %1").arg(clipped(labels.join(", "), 80));
    }
    if (test.gpu) {
        facts << (test.gpuOfProgram ? tr("GPU: %1 by its program") : tr("GPU: %1"))
                     .arg(titleOf(*test.gpu));
    }
    return dotted(facts);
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
    m_outputChoice->setObjectName("outputChoice");
    m_outputChoice->setAccessibleName(tr("Whose output to show"));
    m_outputChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    tabs->setCornerWidget(m_outputChoice);
    m_exclude->setToolTip(tr("Leave this test out of later runs on this hardware"));
    QHBoxLayout* heading = row({column({m_name, m_facts}, {}, 2), m_rerun, m_exclude, copy}, {}, 6);
    heading->setStretch(0, 1);
    QVBoxLayout* content = column({heading, m_cause, m_caveat, tabs}, {18, 12, 18, 12}, 6);
    content->setStretchFactor(tabs, 1);
    setLayout(content);

    connect(m_rerun, &QPushButton::clicked, this, [this] { emit rerunChosen(m_shown); });
    connect(m_exclude, &QPushButton::clicked, this, [this] { emit exclusionChosen(m_shown); });
    connect(m_outputChoice, &QComboBox::activated, this,
            [this](int item) { m_output->showOutput(m_outputs.value(item)); });
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_command->toPlainText().section("\n\n#", 0, 0));
    });
    connect(&state, &RunState::detailsChanged, this,
            [this] { m_rerun->setEnabled(!m_state.isRunning()); });
}

void TestDetails::showTest(const TestResult& test, const QString& standing) {
    m_shown = test.id;
    m_name->setText(clipped(test.id.name, 200));
    m_facts->setText(factsOf(m_state.run(), test, standing));
    m_exclude->setVisible(test.reason != Reason::Excluded);

    const Failure& failure = test.failure;
    setTone(m_cause, test.status == Status::Failed ? Tone::Warn : Tone::Plain);
    m_cause->setVisible(!failure.message.isEmpty());
    showText(m_message, messageOf(failure));
    showText(m_expected, labelled(tr("Expected"), failure.expected));
    showText(m_actual, labelled(tr("Actual"), failure.actual));
    m_caveat->say({.summary = test.caveat});
    offerOutputs(test);
    m_output->showSource(failure.file, failure.line);
    m_command->setPlainText(commandOf(m_state, test.id));
}

void TestDetails::offerOutputs(const TestResult& test) {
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
