#include "history/test_statistics_tab.h"

#include "jobs/project.h"
#include "model/text.h"
#include "perf/statistics.h"

#include <algorithm>

namespace shakedown {
namespace {

constexpr int mostListed = 100;

Cell nameCell(const TestId& test) {
    return {test.entry == test.name ? test.name : test.name + '\n' + tr("in %1").arg(test.entry)};
}

Row rowOfFlaky(const FlakyTest& test) {
    const auto count = [](int number) {
        return Cell{number > 0 ? QString::number(number) : "–", Tone::Muted, number};
    };
    return {nameCell(test.id),
            {test.target, Tone::Muted},
            {tr("%1 of %2").arg(test.flakes()).arg(test.runs), Tone::Warn, test.flakes()},
            count(test.onRetry),
            count(test.betweenRuns)};
}

Row rowOfTimed(const TimedTest& test) {
    const double usual = median(test.seconds);
    return {nameCell(test.id),
            {test.target, Tone::Muted},
            {durationText(usual), Tone::Plain, usual},
            {durationText(test.seconds.back()), Tone::Muted, test.seconds.back()}};
}

std::vector<TimedTest> slowestOf(const std::vector<TimedTest>& tests) {
    std::vector<std::pair<double, std::size_t>> ranks;
    for (const TimedTest& test : tests) {
        ranks.emplace_back(-median(test.seconds), ranks.size());
    }
    std::ranges::sort(ranks);
    std::vector<TimedTest> slowest;
    for (std::size_t i = 0; i < std::min<std::size_t>(ranks.size(), mostListed); ++i) {
        slowest.push_back(tests[ranks[i].second]);
    }
    return slowest;
}

QWidget* titled(const QString& title, const QString& explanation, QWidget* view) {
    QVBoxLayout* content =
        column({column({newLabel(title, "strong"), newParagraph(explanation, "", Tone::Muted)},
                       {12, 10, 12, 0}, 2),
                view},
               {}, 4);
    content->setStretchFactor(view, 1);
    return holding(content);
}

} // namespace

TestStatisticsTab::TestStatisticsTab(QString project)
    : m_project(std::move(project)),
      m_flakyTable(new TableView(tr("Flakiest tests"), "flakyTests",
                                 {{tr("Test")},
                                  {tr("Target"), 84},
                                  {tr("Flaky runs"), 96, Qt::AlignRight},
                                  {tr("On retry"), 76, Qt::AlignRight},
                                  {tr("Between runs"), 110, Qt::AlignRight}})),
      m_slowTable(new TableView(tr("Slowest tests"), "slowTests",
                                {{tr("Test")},
                                 {tr("Target"), 84},
                                 {tr("Median"), 92, Qt::AlignRight},
                                 {tr("Latest"), 92, Qt::AlignRight}})),
      m_flakyView(new EmptyView(m_flakyTable)), m_slowView(new EmptyView(m_slowTable)) {
    setLayout(column({newSplitter(
        "historyTests",
        titled(tr("Flakiest tests"),
               tr("They failed and passed within a run, or between runs of the same files, target "
                  "and options. Click one to open its latest such failure."),
               m_flakyView),
        titled(tr("Slowest tests"),
               tr("By their median time in each target's last %1 runs. Click one to open its "
                  "latest run.")
                   .arg(History::timedRuns),
               m_slowView),
        50)}));
    connect(m_flakyTable, &TableView::cellOpened, this, [this](const QModelIndex& index) {
        const FlakyTest& test = m_flaky.at(m_flakyTable->rowAt(index));
        emit testChosen(test.latestRun, test.id);
    });
    connect(m_slowTable, &TableView::cellOpened, this, [this](const QModelIndex& index) {
        const TimedTest& test = m_slow.at(m_slowTable->rowAt(index));
        emit testChosen(test.latestRun, test.id);
    });
    for (EmptyView* view : {m_flakyView, m_slowView}) {
        view->showEmpty({}, tr("Reading the runs…"));
        connect(view, &EmptyView::actionChosen, this, &TestStatisticsTab::firstRunWanted);
    }
}

void TestStatisticsTab::reload() {
    const Task::OnError fail = std::bind_front(&TestStatisticsTab::failed, this);
    m_loadingFlaky.start(
        [project = m_project](auto&&...) {
            return History(dataHome()).flakyTests(project, mostListed);
        },
        [this](const std::vector<FlakyTest>& tests) { showFlaky(tests); }, fail);
    m_loadingSlow.start(
        [project = m_project](auto&&...) {
            return slowestOf(History(dataHome()).testDurations(project));
        },
        [this](const std::vector<TimedTest>& tests) { showSlow(tests); }, fail);
}

void TestStatisticsTab::showFlaky(const std::vector<FlakyTest>& tests) {
    m_flaky = tests;
    m_flakyTable->setRows(tests, rowOfFlaky);
    if (tests.empty()) {
        m_flakyView->showEmpty(tr("No test has been seen to flake"),
                               tr("To look for one, run with repeats or retries, which are set in "
                                  "Options."),
                               tr("Go to Run"));
    } else {
        m_flakyView->showContent();
    }
}

void TestStatisticsTab::showSlow(const std::vector<TimedTest>& tests) {
    m_slow = tests;
    m_slowTable->setRows(tests, rowOfTimed);
    if (tests.empty()) {
        m_slowView->showEmpty(tr("No test has run yet"), tr("Every run adds its tests' times."),
                              tr("Go to Run"));
    } else {
        m_slowView->showContent();
    }
}

} // namespace shakedown
