#include "results/tests_tab.h"

#include "jobs/project.h"

namespace shakedown {

TestsTab::TestsTab(const RunState& state, CauseActions& actions)
    : m_state(state), m_model(new TestTreeModel(state, this)), m_tree(new TestTree(*m_model)),
      m_list(new EmptyView(m_tree)), m_details(new TestDetails(state, actions)),
      m_detailsOrHint(new EmptyView(m_details)) {
    m_scopes->setObjectName("testScopes");
    m_filter->setObjectName("testFilter");
    m_filter->setAccessibleName(tr("Filter the tests"));
    m_filter->setPlaceholderText(tr("Name or label (Ctrl+F)"));
    m_filter->setClearButtonEnabled(true);
    followTree();
    QWidget* left = holding(column({row({m_scopes, m_filter}, {12, 10, 12, 0}), m_list}, {}, 6));
    setLayout(column({newSplitter("tests", left, m_detailsOrHint, 45)}));

    connect(m_scopes, &Chips::chosen, this, [this] {
        m_userChoseScope = true;
        applyFilter();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &TestsTab::applyFilter);
    connect(m_list, &EmptyView::actionChosen, this, &TestsTab::showAll);
    connect(m_details, &TestDetails::rerunChosen, this, &TestsTab::rerunChosen);
    connect(m_details, &TestDetails::exclusionChosen, this, &TestsTab::exclusionChosen);
    connect(&state, &RunState::replaced, this, [this] {
        m_userChoseScope = false;
        m_selected.reset();
        m_loading.cancel();
        m_model->setRecentOutcomes({});
        m_filter->clear();
    });
    connect(&state, &RunState::changed, this, &TestsTab::refresh);
    connect(&state, &RunState::finished, this, &TestsTab::loadRecentOutcomes);
}

void TestsTab::followTree() {
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        m_tree->setCurrentIndex(m_selected ? m_model->reveal(*m_selected) : QModelIndex());
        showCurrent();
    });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &TestsTab::showCurrent);
}

void TestsTab::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

void TestsTab::select(const TestId& test) {
    if (!m_model->reveal(test).isValid()) {
        showAll();
    }
    m_tree->setCurrentIndex(m_model->reveal(test));
}

void TestsTab::showAll() {
    m_userChoseScope = true;
    m_scopes->setCurrent(static_cast<int>(TestScope::All));
    m_filter->clear();
    applyFilter();
}

void TestsTab::refresh() {
    const Run& run = m_state.run();
    const qint64 fixed = run.changes ? run.changes->fixed.size() : 0;
    const qint64 failed =
        run.totals.failed + std::ranges::count_if(run.findings, [&run](const TestFinding& one) {
            const TestResult* test = run.test(one.test);
            return one.sawFailure() && test != nullptr && test->status != Status::Failed;
        });
    m_scopes->setCount(static_cast<int>(TestScope::Failed), failed);
    m_scopes->setCount(static_cast<int>(TestScope::Fixed), fixed);
    m_scopes->setOffered(static_cast<int>(TestScope::Fixed), fixed > 0);
    m_scopes->setCount(static_cast<int>(TestScope::Skipped), run.totals.skipped);
    m_scopes->setCount(static_cast<int>(TestScope::All), run.totals.total());
    if (!m_userChoseScope) {
        m_scopes->setCurrent(static_cast<int>(failed > 0 ? TestScope::Failed : TestScope::All));
    }
    applyFilter();
}

void TestsTab::applyFilter() {
    m_tree->setOpensAll(!m_filter->text().isEmpty());
    m_model->setFilter(static_cast<TestScope>(m_scopes->current()), m_filter->text().trimmed());
    if (m_model->rowCount() > 0) {
        m_list->showContent();
    } else if (m_state.run().totals.total() > 0) {
        m_list->showEmpty({}, tr("No test is of this kind and matches the filter."),
                          tr("Show all"));
    } else {
        m_list->showEmpty({}, m_state.isRunning() ? tr("Results appear here as tests finish.")
                                                  : tr("No test ran."));
    }
    const QModelIndex first = m_model->index(0, 0, m_model->index(0, 0));
    const TestResult* test = m_model->testAt(first);
    if (!m_tree->currentIndex().isValid() && test != nullptr &&
        m_model->headingAt(first).rank < 2) {
        m_tree->setCurrentIndex(first);
    } else if (!m_tree->currentIndex().isValid()) {
        showCurrent(); // The hint depends on whether there is a test to select.
    }
}

void TestsTab::showCurrent() {
    const QModelIndex current = m_tree->currentIndex();
    const TestResult* test = m_model->testAt(current);
    if (test == nullptr) {
        m_detailsOrHint->showEmpty({}, m_model->rowCount() > 0
                                           ? tr("Select a test to see its output and its command.")
                                           : QString());
        return;
    }
    m_selected = test->id;
    m_detailsOrHint->showContent();
    m_details->showTest(*test, m_model->headingAt(current).badge);
}

void TestsTab::loadRecentOutcomes() {
    // Without a readable history the strips stay empty; the History page says why.
    m_loading.start(
        [id = m_state.run().id](auto&&...) { return Store(dataHome()).recentOutcomes(id); },
        [this](const RecentOutcomes& outcomes) { m_model->setRecentOutcomes(outcomes); },
        [](const Diagnosis&) {});
}

} // namespace shakedown
