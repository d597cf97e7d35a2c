#include "history/history_page.h"

#include "history/runs_tab.h"
#include "history/saved_run_page.h"
#include "history/test_statistics_tab.h"
#include "history/trends_tab.h"
#include "jobs/checklist/bundles.h"
#include "jobs/ci/evidence_import.h"
#include "jobs/import_job.h"
#include "jobs/project.h"
#include "store/damage.h"
#include "store/history.h"
#include "widgets/drops.h"
#include "widgets/questions.h"

#include <QDropEvent>
#include <QMimeData>

namespace shakedown {

HistoryPage::HistoryPage(QString project)
    : m_project(std::move(project)), m_runs(new RunsTab), m_trends(new TrendsTab(m_project)),
      m_tests(new TestStatisticsTab(m_project)), m_saved(new SavedRunPage) {
    m_activity->setObjectName("historyActivity");
    m_tabs->setObjectName("historyTabs");
    m_tabs->setProperty("role", "results");
    m_tabs->addTab(m_runs, tr("Runs"));
    m_tabs->addTab(m_trends, tr("Trends"));
    m_tabs->addTab(m_tests, tr("Flaky and slow tests"));
    QPushButton* importButton = newButton(tr("Import results…"), "importResults");
    importButton->setToolTip(
        tr("Keep a CI log, a bundle, or test or benchmark results from elsewhere as a run. Files "
           "can also be dropped on this page."));
    QVBoxLayout* content =
        column({column({row({newLabel(tr("History"), "title"), m_activity, Stretch(), importButton},
                            {}, 12),
                        m_problem},
                       {16, 10, 16, 0}),
                m_tabs},
               {}, 0);
    content->setStretchFactor(m_tabs, 1);
    addWidget(holding(content));
    addWidget(m_saved);
    setAcceptDrops(true);
    connect(importButton, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Import results"), std::bind_front(&HistoryPage::importFiles, this));
    });
    connectParts();
}

void HistoryPage::connectParts() {
    connect(m_tabs, &QTabWidget::currentChanged, this, &HistoryPage::reload);
    connect(m_runs, &RunsTab::firstRunWanted, this, &HistoryPage::firstRunWanted);
    connect(m_runs, &RunsTab::runChosen, this, &HistoryPage::runChosen);
    connect(m_runs, &RunsTab::comparisonChosen, m_saved, &SavedRunPage::compare);
    connect(m_trends, &TrendsTab::runChosen, this, &HistoryPage::runChosen);
    connect(m_trends, &TrendsTab::firstRunWanted, this, &HistoryPage::firstRunWanted);
    connect(m_trends, &TrendsTab::failed, this, &HistoryPage::showProblem);
    connect(m_tests, &TestStatisticsTab::testChosen, m_saved, &SavedRunPage::openRun);
    connect(m_tests, &TestStatisticsTab::firstRunWanted, this, &HistoryPage::firstRunWanted);
    connect(m_tests, &TestStatisticsTab::failed, this, &HistoryPage::showProblem);
    connect(m_saved, &SavedRunPage::opened, this, [this] { setCurrentWidget(m_saved); });
    connect(m_saved, &SavedRunPage::failed, this, &HistoryPage::showProblem);
    connect(m_saved, &SavedRunPage::backWanted, this, &HistoryPage::showList);
    connect(m_saved, &SavedRunPage::checklistWanted, this, &HistoryPage::checklistWanted);
    connect(&view(), &RunView::savedRunChosen, this, &HistoryPage::runChosen);
}

RunView& HistoryPage::view() {
    return m_saved->view();
}

void HistoryPage::reload() {
    if (m_tabs->currentWidget() == m_trends) {
        m_trends->reload();
    } else if (m_tabs->currentWidget() == m_tests) {
        m_tests->reload();
    } else {
        m_listing.start([project = m_project](
                            auto&&...) { return listingOf(History(dataHome()).runs(project)); },
                        [this](const RunListing& listing) {
                            m_runs->showListing(listing);
                            if (const auto notice = takeSetAsideNotice(dataHome())) {
                                m_problem->say(*notice);
                            }
                        },
                        [this](const Diagnosis& failure) { m_problem->say(failure); });
    }
}

void HistoryPage::showList() {
    setOpenedFromChecklist(false);
    m_problem->hide();
    setCurrentIndex(0);
    reload();
    if (!m_indexing.isRunning()) {
        indexEarlierRuns();
    }
}

void HistoryPage::indexEarlierRuns() {
    m_indexing.start(
        [project = m_project](const std::stop_token& stop, const ProgressSink& progress) {
            return History(dataHome()).indexEarlierRuns(project, stop, progress);
        },
        [this](int count) {
            if (count > 0) {
                m_activity->clear();
                reload();
            }
        },
        [this](const Diagnosis& failure) {
            m_activity->clear();
            m_problem->say(failure);
        },
        [this](const Progress& progress) { m_activity->setText(progressText(progress)); });
}

void HistoryPage::openRun(const QString& id) {
    m_saved->openRun(id);
}

void HistoryPage::setOpenedFromChecklist(bool fromChecklist) {
    m_saved->setOpenedFromChecklist(fromChecklist);
}

void HistoryPage::showProblem(const Diagnosis& problem) {
    setOpenedFromChecklist(false);
    setCurrentIndex(0);
    m_problem->say(problem);
}

void HistoryPage::importFiles(const QStringList& files) {
    m_problem->hide();
    if (std::ranges::any_of(files, qa::isBundle)) {
        emit bundlesChosen(files);
        return;
    }
    m_activity->setText(tr("Importing…"));
    m_importing.start(
        [project = m_project, files](const std::stop_token& stop, const ProgressSink& progress) {
            return holdsEvidence(files) ? importEvidence(project, files, stop, progress).front().id
                                        : importBenchmarks(project, files).id;
        },
        [this](const QString& id) {
            m_activity->clear();
            openRun(id);
        },
        [this](const Diagnosis& failure) {
            m_activity->clear();
            showProblem(failure);
        });
}

void HistoryPage::dragEnterEvent(QDragEnterEvent* event) {
    acceptFiles(*event);
}

void HistoryPage::dropEvent(QDropEvent* event) {
    if (acceptFiles(*event)) {
        importFiles(localFilesIn(*event->mimeData()));
    }
}

} // namespace shakedown
