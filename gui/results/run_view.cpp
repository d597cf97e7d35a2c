#include "results/run_view.h"

#include "causes/bisect_tab.h"
#include "causes/cause_tab.h"
#include "ci/reproduction_tab.h"
#include "ci/steps_tab.h"
#include "jobs/revisions.h"
#include "results/accuracy_tab.h"
#include "results/coverage_tab.h"
#include "results/environment_tab.h"
#include "results/findings_tab.h"
#include "results/note_list.h"
#include "results/performance_tab.h"
#include "results/stage_strip.h"
#include "results/target_strip.h"
#include "results/targets_tab.h"
#include "results/tests_tab.h"
#include "results/verdict_banner.h"
#include "run/repeat_requests.h"
#include "testing/frameworks.h"

#include <QKeyEvent>
#include <QShortcut>
#include <QTabBar>

namespace shakedown {
namespace {

qint64 messagesOf(const Run& run, Severity severity) {
    return std::ranges::count(run.messages, severity, &BuildMessage::severity);
}

qint64 failingBenchmarks(const Run& run) {
    return std::ranges::count_if(run.benchmarks, &Benchmark::failsRun);
}

/// The changed lines that no test ran, if they fail the run.
qint64 missedCoverage(const Run& run) {
    if (!run.coverage || !run.coverage->failsRun()) {
        return 0;
    }
    const LineCount changed = run.coverage->changedLines();
    return std::max<qint64>(changed.total - changed.covered, 1);
}

} // namespace

RunView::RunView()
    : m_state(new RunState(this)), m_group(new GroupState(*m_state, this)),
      m_banner(new VerdictBanner(*m_state, *m_causes)), m_problem(new Notice(Tone::Bad)),
      m_tests(new TestsTab(*m_state, *m_causes)), m_logs(new FindingsTab(*m_state, stageLogs())) {
    auto* stages = new StageStrip(*m_state);
    auto* strip = new TargetStrip(*m_state, *m_group);
    auto* notes = new NoteList(*m_state);
    addTabs();
    setFocusProxy(m_tabs);
    m_tabs->setMinimumHeight(320); // Less than they ask for, or notes would grow the window.
    QFrame* band = newFrame("band");
    QVBoxLayout* content = column(
        {column({strip, stages, m_banner, m_problem, notes}, {16, 6, 16, 0}, 5), m_tabs}, {}, 4);
    content->setStretchFactor(m_tabs, 1);
    band->setLayout(content);
    setLayout(column({band}));

    connectActions();
    connectGroup(*strip);
    connect(stages, &StageStrip::stageChosen, this, &RunView::showLog);
    connect(m_state, &RunState::replaced, this, [this] {
        const std::optional<Tab> awaited = std::exchange(m_awaited, std::nullopt);
        m_userChoseTab = false;
        m_watchedLive = m_state->isRunning();
        showTabsThatApply();
        const Tab first =
            run().request.bisect ? Bisect : (run().isOfCiJob() && m_watchedLive ? Steps : Tests);
        m_tabs->setCurrentIndex(m_watchedLive ? awaited.value_or(first) : first);
        m_problem->hide();
    });
    connect(notes, &NoteList::definesWanted, this, [this](const Note& note) {
        emit settingsWanted({.everyTarget = {.defines = note.diagnosis.defines}},
                            withoutPins(m_state->run().request));
    });
    connect(notes, &NoteList::fixWanted, m_causes, &CauseActions::fixWanted);
    connect(notes, &NoteList::setupWanted, m_banner, &VerdictBanner::setupChosen);
    connect(m_state, &RunState::changed, this, &RunView::showCounts);
    connect(m_state, &RunState::detailsChanged, this, &RunView::showTabsThatApply);
    connect(m_state, &RunState::finished, this, &RunView::showMostTellingTab);
}

void RunView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showCounts();
    }
}

void RunView::addTabs() {
    m_tabs->setObjectName("resultTabs");
    m_tabs->setProperty("role", "results");
    m_tabs->addTab(m_tests, tr("Tests"));
    addMeasureTabs();
    m_tabs->addTab(new FindingsTab(*m_state, smokeChecks()), tr("Smoke"));
    m_tabs->addTab(new FindingsTab(*m_state, buildMessages()), tr("Build"));
    m_tabs->addTab(m_logs, tr("Log"));
    m_tabs->addTab(new EnvironmentTab(*m_state), tr("Environment"));
    auto* targets = new TargetsTab(*m_group);
    m_tabs->setTabVisible(m_tabs->addTab(targets, tr("Targets")), false);
    m_tabs->setTabVisible(m_tabs->addTab(new CauseTab(*m_state, *m_causes), tr("Cause")), false);
    m_tabs->setTabVisible(m_tabs->addTab(new BisectTab(*m_state), tr("Bisect")), false);
    addCiTabs();
    connect(targets, &TargetsTab::cellChosen, this, &RunView::openTarget);
    connect(m_tabs, &QTabWidget::tabBarClicked, this, [this] { m_userChoseTab = true; });
    m_tabs->installEventFilter(this);
    m_tabs->tabBar()->installEventFilter(this);
}

bool RunView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool arrow = key->key() == Qt::Key_Left || key->key() == Qt::Key_Right;
        const bool tab = key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab;
        m_userChoseTab |=
            watched == m_tabs ? tab && key->modifiers().testFlag(Qt::ControlModifier) : arrow;
    }
    return false;
}

void RunView::addMeasureTabs() {
    auto* performance = new PerformanceTab(*m_state);
    auto* accuracy = new AccuracyTab(*m_state);
    auto* coverage = new CoverageTab(*m_state);
    m_tabs->addTab(performance, tr("Performance"));
    m_tabs->addTab(accuracy, tr("Accuracy"));
    m_tabs->addTab(coverage, tr("Coverage"));
    const auto optionsAt = [this](OptionsPage page) {
        return [this, page] {
            emit optionsWanted(page);
        };
    };
    connect(performance, &PerformanceTab::runChosen, this, &RunView::savedRunChosen);
    connect(performance, &PerformanceTab::baseWanted, this, &RunView::baseWanted);
    connect(performance, &PerformanceTab::bisectWanted, m_causes, &CauseActions::bisectWanted);
    connect(performance, &PerformanceTab::optionsWanted, this, optionsAt(OptionsPage::Benchmarks));
    connect(performance, &PerformanceTab::moreMeasuresWanted, this,
            [this](const QStringList& names) {
                m_userChoseTab = true;
                emit moreMeasuresWanted(m_state->run(), names);
            });
    connect(performance, &PerformanceTab::measuringWanted, this, [this](const Recipe& addition) {
        RunRequest request = sameRequest(Performance);
        request.benchmarks = true;
        emit settingsWanted(addition, request);
    });
    connect(performance, &PerformanceTab::buildTimingWanted, this, [this] {
        RunRequest request = sameRequest(Performance);
        request.timeBuild = true;
        emit runWanted(request);
    });
    connect(accuracy, &AccuracyTab::optionsWanted, this, optionsAt(OptionsPage::Accuracy));
    connect(coverage, &CoverageTab::optionsWanted, this, optionsAt(OptionsPage::Coverage));
    connect(coverage, &CoverageTab::coverageWanted, this, [this] {
        RunRequest request = sameRequest(Coverage);
        request.coverage = true;
        emit runWanted(request);
    });
}

void RunView::addCiTabs() {
    auto* steps = new StepsTab(*m_state);
    auto* answers = new ReproductionTab(*m_state);
    m_tabs->setTabVisible(m_tabs->addTab(steps, tr("Steps")), false);
    m_tabs->setTabVisible(m_tabs->addTab(answers, tr("Reproduction")), false);
    connect(steps, &StepsTab::resumeWanted, this, &RunView::resumeWanted);
    connect(steps, &StepsTab::planWanted, this, &RunView::planWanted);
    connect(answers, &ReproductionTab::runWanted, this, &RunView::runWanted);
    connect(answers, &ReproductionTab::savedRunChosen, this, &RunView::savedRunChosen);
    connect(answers, &ReproductionTab::testChosen, this, [this](const TestId& test) {
        m_tabs->setCurrentIndex(Tests);
        m_tests->select(test);
    });
    connect(m_banner, &VerdictBanner::planChosen, this, [this] {
        emit planWanted(run().imported ? RunRequest{.ci = CiRequest{.evidence = run().id}}
                                       : run().request);
    });
}

void RunView::connectGroup(const TargetStrip& strip) {
    connect(&strip, &TargetStrip::columnChosen, this,
            [this](qsizetype column) { openTarget(column, {}); });
    connect(m_group, &GroupState::failed, m_problem, &Notice::say);
    connect(m_group, &GroupState::changed, this,
            [this] { m_tabs->setTabVisible(Targets, !m_group->grid().columns.isEmpty()); });
    connect(m_group, &GroupState::completed, this, [this] {
        if (!std::exchange(m_watchedLive, false) || m_userChoseTab) {
            return;
        }
        // The last target's green must not be what is left on the screen.
        const QList<GridColumn>& columns = m_group->grid().columns;
        const auto bad = std::ranges::find_if(
            columns, [](const GridColumn& one) { return one.verdict != Verdict::Passed; });
        if (bad != columns.end()) {
            openTarget(bad - columns.begin(), {});
        }
        m_tabs->setCurrentIndex(Targets);
    });
}

void RunView::openTarget(qsizetype column, const std::optional<TestId>& test) {
    const Run* run = m_group->runOf(column);
    if (run == nullptr) {
        return;
    }
    if (run->id != m_state->run().id && m_state->isRunning()) {
        emit savedRunChosen(run->id);
        return;
    }
    if (run->id != m_state->run().id) {
        m_state->replace(*run);
    }
    if (test) {
        m_tabs->setCurrentIndex(Tests);
        m_tests->select(*test);
    }
}

void RunView::connectActions() {
    connect(m_causes, &CauseActions::fixWanted, this,
            [this](const Fix& fix) { emit fixWanted(fix, sameRequest(Tests)); });
    connect(m_banner, &VerdictBanner::controlRunChosen, this, [this] {
        RunRequest request = testsAgain(run());
        request.control = true;
        emit runWanted(request);
    });
    connect(m_banner, &VerdictBanner::targetChosen, this,
            [this] { emit targetWanted(m_state->run().request.target); });
    connect(m_banner, &VerdictBanner::rerunFailedChosen, this,
            [this] { emit runWanted(failedTestsAgain(run())); });
    connect(m_banner, &VerdictBanner::exactRunChosen, this,
            [this] { emit runWanted(testsAgain(run())); });
    connect(m_tests, &TestsTab::rerunChosen, this,
            [this](const TestId& test) { emit runWanted(oneTestAgain(run(), test)); });
    connect(m_tests, &TestsTab::exclusionChosen, this, [this](const TestId& test) {
        const Run& run = m_state->run();
        emit exclusionWanted(excludableName(run.entries.value(test.entry).framework, test),
                             run.target.value_or(Target{.id = run.request.target}).id);
    });
    connect(m_banner, &VerdictBanner::logChosen, this, [this] { showLog({}); });
    connect(m_banner, &VerdictBanner::optionsChosen, this,
            [this] { emit optionsWanted(OptionsPage::Any); });
    connect(m_banner, &VerdictBanner::setupChosen, this,
            [this] { emit setupWanted(requestToSetUp(run())); });
    connect(m_banner, &VerdictBanner::signedIn, this,
            [this] { emit runWanted(sameRequest(Tests)); });
    connect(m_banner, &VerdictBanner::exportFailed, m_problem, &Notice::say);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        m_tabs->setCurrentIndex(Tests);
        m_tests->focusFilter();
    });
}

RunRequest RunView::sameRequest(Tab awaited) {
    m_awaited = awaited;
    return wholeRunAgain(run());
}

void RunView::showLog(std::optional<StageName> stage) {
    const std::vector<Stage>& stages = m_state->run().stages;
    m_userChoseTab = true;
    if (!run().steps.empty() && stage.value_or(StageName::Steps) == StageName::Steps) {
        m_tabs->setCurrentIndex(Steps);
        return;
    }
    m_tabs->setCurrentIndex(Log);
    m_logs->choose(
        stage ? static_cast<int>(std::ranges::find(stages, *stage, &Stage::name) - stages.begin())
              : -1);
}

void RunView::showCounts() {
    const Run& run = m_state->run();
    const auto show = [this](Tab tab, const QString& title, qint64 count, Tone tone) {
        m_tabs->setTabText(tab, count > 0 ? title + " " + QString::number(count) : title);
        m_tabs->tabBar()->setTabTextColor(tab, count > 0 ? colorOf(tone) : QColor());
    };
    const qint64 errors = messagesOf(run, Severity::Error);
    show(Tests, tr("Tests"), run.totals.failed, Tone::Bad);
    show(Performance, tr("Performance"), failingBenchmarks(run), Tone::Bad);
    show(Accuracy, tr("Accuracy"), run.accuracyResultsThatAre(Status::Failed), Tone::Bad);
    show(Coverage, tr("Coverage"), missedCoverage(run), Tone::Bad);
    show(Smoke, tr("Smoke"), run.failedSmokeChecks(), Tone::Bad);
    show(Build, tr("Build"), errors > 0 ? errors : messagesOf(run, Severity::Warning),
         errors > 0 ? Tone::Bad : Tone::Warn);
}

void RunView::showTabsThatApply() {
    const bool bisects = run().request.bisect.has_value();
    // An empty tab offers to measure, which only a run by the recipe can.
    const QMap<Tab, bool> filled{{Tests, true},
                                 {Performance, !run().benchmarks.empty()},
                                 {Accuracy, !run().accuracy.empty()},
                                 {Coverage, run().coverage.has_value()},
                                 {Smoke, !run().smoke.empty()},
                                 {Build, true}};
    for (const auto& [tab, isFilled] : filled.asKeyValueRange()) {
        m_tabs->setTabVisible(tab, !bisects && (run().isByRecipe() || isFilled));
    }
    m_tabs->setTabVisible(Steps, run().isOfCiJob());
    m_tabs->setTabVisible(Answers, run().reproduction.has_value());
    m_tabs->setTabVisible(Bisect, bisects);
    m_tabs->setTabVisible(Causes, CauseTab::countIn(run()) > 0);
}

void RunView::showMostTellingTab() {
    const Run& run = m_state->run();
    if (m_userChoseTab || (run.totals.failed > 0 && !run.request.ci) || run.request.bisect) {
        return;
    }
    if (run.reproduction &&
        run.reproduction->count(Recurrence::NotRun) < run.reproduction->answers.size()) {
        m_tabs->setCurrentIndex(Answers);
    } else if (run.totals.failed > 0 || (run.isOfCiJob() && !run.error)) {
        m_tabs->setCurrentIndex(Tests);
    } else if (!run.steps.empty()) {
        m_tabs->setCurrentIndex(Steps);
    } else if (CauseTab::countIn(run) > 0) {
        m_tabs->setCurrentIndex(Causes);
    } else if (run.failedSmokeChecks() > 0) {
        m_tabs->setCurrentIndex(Smoke);
    } else if (run.accuracyResultsThatAre(Status::Failed) > 0) {
        m_tabs->setCurrentIndex(Accuracy);
    } else if (failingBenchmarks(run) > 0 ||
               (run.verdict == Verdict::Measured && !run.benchmarks.empty())) {
        m_tabs->setCurrentIndex(Performance);
    } else if (missedCoverage(run) > 0) {
        m_tabs->setCurrentIndex(Coverage);
    } else if (run.error && messagesOf(run, Severity::Error) > 0) {
        m_tabs->setCurrentIndex(Build);
    } else if (run.error && run.totals.total() == 0) {
        m_tabs->setCurrentIndex(Log);
    }
}

} // namespace shakedown
