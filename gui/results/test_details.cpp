#include "results/test_details.h"

#include "jobs/triage.h"
#include "model/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>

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

TestDetails::TestDetails(const RunState& state, CauseActions& actions)
    : m_state(state), m_evidence(new TestEvidence(state)), m_debugMenu(new DebugMenu(state, this)) {
    m_name->setObjectName("testName");
    m_message->setObjectName("testMessage");
    m_expected->setObjectName("expected");
    m_actual->setObjectName("actual");
    m_finding->setObjectName("finding");
    m_debugNotice->setObjectName("debugNotice");
    for (QLabel* label : {m_message, m_expected, m_actual}) {
        label->setFont(codeFont());
    }
    m_failure->setLayout(column({m_message, m_expected, m_actual}, {12, 8, 12, 8}, 3));
    m_failure->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_exclude->setToolTip(tr("Leave this test out of later runs on this hardware"));
    m_triage->setToolTip(tr("Rerun it alone, in other orders and environments, and on the base"));
    m_bisect->setToolTip(tr("Find the commit that broke it"));
    m_debug->setMenu(m_debugMenu);
    m_evidence->setMinimumHeight(170);
    m_evidence->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    QVBoxLayout* content =
        column({column({m_name, m_facts}, {}, 2), m_finding, m_cause, m_failure, m_caveat,
                row({m_rerun, m_triage, m_bisect, m_debug, m_copy, m_exclude, Stretch()}, {}, 6),
                m_debugNotice, m_evidence},
               {18, 10, 18, 10}, 6);
    content->setStretchFactor(m_evidence, 1);
    setLayout(column({scrolling(holding(content), tr("The test"))}));

    connect(m_rerun, &QPushButton::clicked, this, [this] { emit rerunChosen(m_shown); });
    connect(m_exclude, &QPushButton::clicked, this, [this] { emit exclusionChosen(m_shown); });
    connect(m_triage, &QPushButton::clicked, &actions,
            [this, &actions] { emit actions.triageWanted({m_shown}); });
    connect(m_bisect, &QPushButton::clicked, &actions, [this, &actions] {
        emit actions.bisectWanted({.name = m_shown.name, .entry = m_shown.entry});
    });
    connect(m_cause, &CauseBox::fixChosen, &actions, &CauseActions::fixWanted);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_evidence->commandLine()); });
    connect(m_debugMenu, &DebugMenu::done, this,
            std::bind_front(&Notice::sayIn, m_debugNotice, Tone::Plain));
    connect(m_debugMenu, &DebugMenu::failed, this,
            std::bind_front(&Notice::sayIn, m_debugNotice, Tone::Bad));
    connect(&state, &RunState::detailsChanged, this, &TestDetails::enableActions);
}

void TestDetails::enableActions() {
    const bool idle = !m_state.isRunning();
    m_rerun->setEnabled(idle);
    m_bisect->setEnabled(idle);
    m_debug->setEnabled(idle);
    m_triage->setEnabled(canTriage(m_state.run()));
}

void TestDetails::showTest(const TestResult& test, const QString& standing) {
    const Run& run = m_state.run();
    if (std::exchange(m_shown, test.id) != test.id) {
        m_debugNotice->hide();
    }
    m_debugMenu->setTest(test.id);
    m_name->setText(clipped(test.id.name, 200));
    m_facts->setText(factsOf(run, test, standing));
    const TestFinding* finding = run.findingOf(test.id);
    const bool concluded = finding != nullptr && finding->origin;
    m_rerun->setVisible(run.isByRecipe());
    m_exclude->setVisible(run.isByRecipe() && test.reason != Reason::Excluded);
    m_triage->setVisible(run.isByRecipe() && test.status != Status::Skipped);
    m_bisect->setVisible(run.isByRecipe() &&
                         (test.status == Status::Failed || (concluded && finding->sawFailure())));
    const bool hasCommand = !run.entries.value(test.id.entry).command.program.isEmpty();
    m_copy->setVisible(!run.imported);
    m_debug->setVisible(run.isByRecipe() && hasCommand);
    const QString next = concluded && finding->origin == Origin::New && run.isByRecipe()
                             ? tr(" Bisect finds the commit that broke it.")
                             : QString();
    m_finding->say(concluded ? Diagnosis{.summary = titleOf(*finding->origin),
                                         .remedy = finding->detail + next}
                             : Diagnosis());

    // A known cause says more than the message, which stays in the output.
    const Cause* cause = run.causeOf(test.id);
    const bool explained =
        cause != nullptr && (!cause->diagnosis.code.isEmpty() || !cause->stacks.isEmpty());
    m_cause->showCause(explained ? cause : nullptr, true);
    const Failure& failure = test.failure;
    setTone(m_failure, test.status == Status::Failed && !concluded ? Tone::Warn : Tone::Plain);
    m_failure->setVisible(!explained && !failure.message.isEmpty());
    showText(m_message, messageOf(failure));
    showText(m_expected, labelled(tr("Expected"), failure.expected));
    showText(m_actual, labelled(tr("Actual"), failure.actual));
    m_caveat->say({.summary = test.caveat});
    m_evidence->showTest(test);
}

} // namespace shakedown
