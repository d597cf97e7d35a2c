// The list of a run's tests beside the details of the selected one. Until the user chooses
// otherwise it shows the failures, with the first selected.
#pragma once

#include "models/task.h"
#include "results/test_details.h"
#include "results/test_tree.h"
#include "widgets/chips.h"
#include "widgets/empty_view.h"

#include <QLineEdit>

namespace shakedown {

class TestsTab : public QWidget {
    Q_OBJECT

public:
    TestsTab(const RunState& state, CauseActions& actions);

    void focusFilter();
    void select(const TestId& test);

signals:
    void rerunChosen(const TestId& test);
    void exclusionChosen(const TestId& test);

private:
    void followTree();
    void showAll();
    void refresh();
    void applyFilter();
    void showCurrent();
    void loadRecentOutcomes();

    const RunState& m_state;
    TestTreeModel* m_model;
    Chips* m_scopes = new Chips({tr("Failed"), tr("Fixed"), tr("Skipped"), tr("All")});
    QLineEdit* m_filter = new QLineEdit;
    TestTree* m_tree;
    EmptyView* m_list;
    TestDetails* m_details;
    EmptyView* m_detailsOrHint;
    bool m_userChoseScope = false;
    std::optional<TestId> m_selected;
    Task m_loading;
};

} // namespace shakedown
