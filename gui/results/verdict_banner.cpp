#include "results/verdict_banner.h"

#include "jobs/project.h"
#include "jobs/triage.h"
#include "model/bisect_verdict.h"
#include "model/gpu_verdict.h"
#include "model/text.h"
#include "model/verdict.h"
#include "reports/text_report.h"
#include "results/export_menu.h"
#include "setup/sign_in_dialog.h"
#include "store/store.h"

#include <QTimer>

namespace shakedown {
namespace {

bool blamesTheTarget(const Run& run) {
    const QStringList codes{gpuNotExercised, "unsupported-target", "launcher-failed",
                            "missing-folder", "cpu-level-unavailable"};
    return run.error && codes.contains(run.error->code);
}

bool blamesTheSetup(const Run& run) {
    const bool preparing = !run.stages.empty() && run.stages.back().name == StageName::Prepare;
    const QStringList codes{"missing-requirement",
                            "missing-dependency",
                            "missing-file",
                            "unknown-choice",
                            "dependency-failed",
                            "bad-archive",
                            "unsafe-archive",
                            "script-failed",
                            "missing-tool",
                            "missing-package",
                            "dependency-not-used",
                            "python-setup-failed",
                            "no-wheel",
                            "bad-wheel-tests"};
    return run.error &&
           (codes.contains(run.error->code) || (preparing && run.error->code == "download-failed"));
}

QString evidenceOf(const Run& run) {
    const Diagnosis error = run.error.value_or(Diagnosis());
    const bool listsFiles = error.code == "merge-conflict";
    const qsizetype shown = listsFiles ? 8 : 3;
    const QString text = clipped(error.evidence.mid(0, shown).join(listsFiles ? ", " : "\n"), 400);
    const qsizetype more = error.evidence.size() - shown;
    return listsFiles && more > 0 ? text + tr(" and %1 more, in the log").arg(more) : text;
}

double lastDurationOf(const RunRequest& request) {
    const QString job = request.ci.value_or(CiRequest()).job.id;
    const QString target = job.isEmpty() ? request.target : job;
    for (const RunSummary& earlier : Store(dataHome()).runs(request.project)) {
        if ((earlier.verdict == Verdict::Passed || earlier.verdict == Verdict::Failed) &&
            earlier.target == target && earlier.partial == request.isPartial() &&
            earlier.base.isEmpty() != request.base.has_value()) {
            return earlier.seconds;
        }
    }
    return 0;
}

} // namespace

VerdictBanner::VerdictBanner(const RunState& state, CauseActions& actions) : m_state(state) {
    setProperty("role", "box");
    m_sentence->setObjectName("verdict");
    m_detail->setObjectName("verdictDetail");
    m_evidence->setFont(codeFont());
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress of this stage"));
    QHBoxLayout* content =
        row({column({m_sentence, m_evidence, m_detail, m_subject, m_progress}, {}, 3), m_rerun,
             m_triage, m_bisect, m_resume, m_exact, m_control, m_setUp, m_signIn, m_log, m_options,
             m_target, m_plan, m_export},
            {14, 8, 14, 8});
    content->setStretch(0, 1);
    setLayout(content);
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->hide(); // All together, they would make the window wider than a small screen.
    }

    auto* exports = new ExportMenu(state, m_export);
    m_export->setMenu(exports);

    connect(exports, &ExportMenu::done, this, std::bind_front(showText, m_subject));
    connect(exports, &ExportMenu::failed, this, &VerdictBanner::exportFailed);
    connect(m_rerun, &QPushButton::clicked, this, &VerdictBanner::rerunFailedChosen);
    connect(m_triage, &QPushButton::clicked, &actions,
            [&actions] { emit actions.triageWanted({}); });
    connect(m_bisect, &QPushButton::clicked, &actions,
            [&actions] { emit actions.bisectWanted({.kind = BisectGoal::Kind::Build}); });
    connect(m_resume, &QPushButton::clicked, &actions, &CauseActions::resumeWanted);
    m_exact->setToolTip(tr("Run each test in a process of its own, as the project declares it"));
    connect(m_exact, &QPushButton::clicked, this, &VerdictBanner::exactRunChosen);
    m_control->setToolTip(tr("Run the GPU tests again with the devices hidden"));
    connect(m_control, &QPushButton::clicked, this, &VerdictBanner::controlRunChosen);
    connect(m_target, &QPushButton::clicked, this, &VerdictBanner::targetChosen);
    connect(m_setUp, &QPushButton::clicked, this, &VerdictBanner::setupChosen);
    connect(m_signIn, &QPushButton::clicked, this, [this] {
        auto* dialog = new SignInDialog(m_state.run().error->evidence.value(0), this);
        connect(dialog, &QDialog::accepted, this, &VerdictBanner::signedIn);
        dialog->open();
    });
    m_plan->setToolTip(tr("See the job's plan, and run it on this or another revision"));
    connect(m_plan, &QPushButton::clicked, this, &VerdictBanner::planChosen);
    connect(m_log, &QPushButton::clicked, this, &VerdictBanner::logChosen);
    connect(m_options, &QPushButton::clicked, this, &VerdictBanner::optionsChosen);
    connect(&state, &RunState::changed, this, &VerdictBanner::refresh);
    connect(&state, &RunState::replaced, this, &VerdictBanner::recallDuration);
    auto* countdown = new QTimer(this);
    connect(countdown, &QTimer::timeout, this, &VerdictBanner::refresh);
    connect(&state, &RunState::replaced, countdown, [countdown] { countdown->start(1000); });
    connect(&state, &RunState::finished, countdown, &QTimer::stop);
}

void VerdictBanner::refresh() {
    const Run& run = m_state.run();
    const Headline headline = headlineOf(run);
    // A pass does not explain why CI failed.
    const Mark mark = run.reproduction && run.verdict == Verdict::Passed ? Mark{"▲", Tone::Warn}
                                                                         : markOf(run.verdict);
    const bool running = m_state.isRunning();
    setTone(this, mark.tone);
    setTone(m_sentence, running ? Tone::Plain : mark.tone);
    m_progress->setVisible(running);
    if (running) {
        showProgress(run);
    } else {
        m_sentence->setText(mark.glyph + " " + headline.sentence);
        showText(m_detail, headline.detail);
    }
    showText(m_evidence, evidenceOf(run));
    if (run.causeOfError() != nullptr) { // Its own tab has the rest.
        m_evidence->hide();
        m_detail->hide();
    }
    showCauseButtons(run);
    // The choices above the banner may no longer show what was tested.
    showText(m_subject, run.head ? dotted({subjectOf(run),
                                           run.started.toLocalTime().toString("d MMM yyyy, HH:mm")})
                                 : QString());
    m_rerun->setVisible(!running && run.totals.failed > 0 && run.isByRecipe());
    m_exact->setVisible(!running && run.isQuick());
    m_plan->setText(run.imported ? tr("Reproduce…") : tr("Run again…"));
    m_plan->setVisible(!running && !run.isByRecipe());
    m_log->setVisible(run.error && !run.stages.empty());
    m_control->setVisible(!running && run.gpuUse() == GpuUse::Unknown && !run.request.control);
    m_target->setVisible(blamesTheTarget(run));
    m_setUp->setVisible(blamesTheSetup(run));
    m_signIn->setVisible(run.error && run.error->code == "download-unauthorized");
    m_options->setVisible(run.error && run.isByRecipe() && run.stages.size() > 1 &&
                          !blamesTheTarget(run) && !blamesTheSetup(run));
    // A comparison of two saved runs has no id.
    m_export->setVisible(!running && (!run.id.isEmpty() || run.base));
    if (run.isOfChecklist() || !run.request.machine.isEmpty()) { // It can only be read.
        for (QPushButton* button : findChildren<QPushButton*>(Qt::FindDirectChildrenOnly)) {
            button->setVisible(!button->isHidden() && (button == m_log || button == m_export));
        }
    }
}

void VerdictBanner::showCauseButtons(const Run& run) {
    const bool failed = run.totals.failed > 0;
    m_triage->setText(failed ? tr("Find the causes") : tr("Find hidden failures"));
    m_triage->setToolTip(
        failed
            ? tr("Rerun each failed test alone, in other orders and environments, and on the base")
            : tr("Repeat the tests, in other orders, time zones and locales, in parallel, and "
                 "merged"));
    m_triage->setVisible(canTriage(run) &&
                         (run.totals.failed > 1 || run.verdict == Verdict::Passed));
    const StageName last = run.stages.empty() ? StageName::Checkout : run.stages.back().name;
    m_bisect->setVisible(run.error && (last == StageName::Configure || last == StageName::Build));
    m_resume->setVisible(canResumeBisect(run));
}

void VerdictBanner::showProgress(const Run& run) {
    const Headline headline = headlineOf(run);
    const Progress progress = run.stages.empty() ? Progress() : run.stages.back().progress;
    QString sentence = headline.sentence;
    if (const QString amount = amountText(progress); !amount.isEmpty()) {
        sentence += ": " + amount;
    }
    const double left =
        m_usualSeconds - static_cast<double>(run.started.secsTo(QDateTime::currentDateTime()));
    QStringList detail{headline.detail};
    if (left >= 5 && !run.request.bisect && !run.plans(StageName::Triage)) {
        detail << tr("About %1 left, going by the last run.").arg(durationText(left));
    }
    detail << clipped(progress.activity, 70);
    m_sentence->setText(sentence);
    showText(m_detail, detail.join(' ').trimmed() + " ");
    const qint64 unit = progress.inBytes ? 1024 : 1; // The bar counts in ints.
    m_progress->setRange(0, static_cast<int>(progress.total / unit));
    m_progress->setValue(static_cast<int>(progress.done / unit));
}

void VerdictBanner::recallDuration() {
    m_usualSeconds = 0;
    // The run itself reports a store that cannot be read.
    m_recalling.start(
        [request = m_state.run().request](auto&&...) { return lastDurationOf(request); },
        [this](double seconds) { m_usualSeconds = seconds; }, [](const Diagnosis&) {});
}

} // namespace shakedown
