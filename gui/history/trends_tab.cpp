#include "history/trends_tab.h"

#include "jobs/project.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown {
namespace {

SteppedTrend steppedOn(const QString& branch, Trend trend, const std::vector<PastRun>& runs) {
    SteppedTrend result;
    for (const TrendPoint& point : trend.points) {
        result.baseline = runs[point.run].summary.pinned ? point.value : result.baseline;
    }
    std::erase_if(trend.points, [&](const TrendPoint& point) {
        return !branch.isEmpty() && runs[point.run].summary.revision != branch;
    });
    std::vector<double> values;
    std::ranges::transform(trend.points, std::back_inserter(values), &TrendPoint::value);
    result.steps = stepsIn(values, trend.threshold);
    result.trend = std::move(trend);
    return result;
}

QStringList branchesOf(const Trends& all) {
    std::vector<bool> measured(all.runs.size());
    for (const Trend& trend : all.trends) {
        for (const TrendPoint& point : trend.points) {
            measured[point.run] = true;
        }
    }
    QStringList branches;
    for (std::size_t run = 0; run < all.runs.size(); ++run) {
        if (measured[run] && !all.runs[run].summary.revision.isEmpty()) {
            branches << all.runs[run].summary.revision;
        }
    }
    branches.removeDuplicates();
    branches.sort();
    return branches;
}

Row rowOfTrend(const SteppedTrend& shown) {
    const Trend& trend = shown.trend;
    const double latest = trend.points.back().value;
    return {{trend.name},
            {quantityText(latest, trend.unit), Tone::Plain, latest},
            shown.steps.empty() ? Cell{"–", Tone::Muted, 0.0}
                                : stepCell(shown.steps.back(), trend)};
}

} // namespace

struct TrendsTab::Loaded {
    QStringList targets;
    QString target;
    QStringList branches;
    QString branch;
    std::vector<PastRun> runs;
    std::vector<SteppedTrend> trends;
};

TrendsTab::TrendsTab(QString project)
    : m_project(std::move(project)),
      m_table(new TableView(
          tr("Benchmarks"), "trends",
          {{tr("Benchmark")}, {tr("Latest"), 104, Qt::AlignRight}, {tr("Latest step"), 132}})) {
    m_target->setObjectName("trendTarget");
    m_target->setAccessibleName(tr("Target"));
    m_branch->setObjectName("trendBranch");
    m_branch->setAccessibleName(tr("Branch"));
    m_filter->setObjectName("trendFilter");
    m_filter->setAccessibleName(tr("Filter the benchmarks"));
    m_filter->setPlaceholderText(tr("Filter"));
    for (QComboBox* choice : {m_target, m_branch}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(10);
        connect(choice, &QComboBox::activated, this, &TrendsTab::reload);
    }
    QWidget* left =
        holding(column({row({m_target, m_branch, m_filter}, {12, 10, 12, 0}), m_table}, {}, 6));
    m_content = new EmptyView(newSplitter("trends", left, m_detailsOrHint, 38));
    m_content->showEmpty({}, tr("Reading the runs…"));
    setLayout(column({m_content}));

    connect(m_table, &TableView::currentRowChanged, this, &TrendsTab::showRow);
    connect(m_filter, &QLineEdit::textChanged, this, &TrendsTab::applyFilter);
    connect(m_details, &TrendDetails::runChosen, this, &TrendsTab::runChosen);
    connect(m_content, &EmptyView::actionChosen, this, &TrendsTab::firstRunWanted);
}

std::shared_ptr<const TrendsTab::Loaded>
TrendsTab::load(const QString& project, const QString& target, const QString& branch) {
    History history(dataHome());
    Loaded loaded{.targets = history.measuredTargets(project)};
    loaded.target = loaded.targets.contains(target) ? target : loaded.targets.value(0);
    Trends all = history.trends(project, loaded.target);
    loaded.branches = branchesOf(all);
    loaded.branch = loaded.branches.contains(branch) ? branch : QString();
    for (Trend& trend : all.trends) {
        SteppedTrend stepped = steppedOn(loaded.branch, std::move(trend), all.runs);
        if (!stepped.trend.points.empty()) {
            loaded.trends.push_back(std::move(stepped));
        }
    }
    loaded.runs = std::move(all.runs);
    return std::make_shared<const Loaded>(std::move(loaded));
}

void TrendsTab::reload() {
    m_loading.start([project = m_project, target = m_target->currentText(),
                     branch = m_branch->currentIndex() > 0 ? m_branch->currentText() : QString()](
                        auto&&...) { return load(project, target, branch); },
                    [this](const std::shared_ptr<const Loaded>& loaded) { showLoaded(loaded); },
                    std::bind_front(&TrendsTab::failed, this));
}

void TrendsTab::showLoaded(const std::shared_ptr<const Loaded>& loaded) {
    m_table->setRows({});
    m_loaded = loaded;
    if (loaded->trends.empty()) {
        m_content->showEmpty(tr("No benchmark has been measured yet"),
                             tr("Each run that measures benchmarks adds a point to their trends, "
                                "as does each imported file."),
                             tr("Go to Run"));
        return;
    }
    m_content->showContent();
    m_target->clear();
    m_target->addItems(loaded->targets);
    m_target->setCurrentText(loaded->target);
    m_branch->clear();
    m_branch->addItems(QStringList(tr("All branches")) + loaded->branches);
    m_branch->setCurrentIndex(static_cast<int>(loaded->branches.indexOf(loaded->branch)) + 1);
    QList<Row> rows;
    int chosen = -1;
    for (const SteppedTrend& one : loaded->trends) {
        chosen = one.trend.name == m_chosen ? static_cast<int>(rows.size()) : chosen;
        rows << rowOfTrend(one);
    }
    m_table->setRows(rows);
    m_table->selectRow(chosen);
    if (m_table->currentRow() < 0) {
        m_table->selectFirstShown();
    }
}

void TrendsTab::showRow(int position) {
    if (position < 0) {
        m_detailsOrHint->showEmpty({}, tr("Select a benchmark to see its trend."));
        return;
    }
    const SteppedTrend& shown = m_loaded->trends.at(position);
    m_chosen = shown.trend.name;
    m_detailsOrHint->showContent();
    m_details->showTrend(shown, m_loaded->runs);
}

void TrendsTab::applyFilter() {
    m_table->setRowFilter([this](int position) {
        return m_loaded->trends.at(position).trend.name.contains(m_filter->text().trimmed(),
                                                                 Qt::CaseInsensitive);
    });
    if (m_table->currentRow() < 0) {
        m_table->selectFirstShown();
    }
}

} // namespace shakedown
