// A run's coverage: the totals, each file, and its source with the uncovered lines marked.
#pragma once

#include "models/run_state.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace shakedown {

class EmptyView;
class SourceView;
class TableView;

class CoverageTab : public QWidget {
    Q_OBJECT

public:
    explicit CoverageTab(const RunState& state);

signals:
    void optionsWanted();
    /// To run again, with coverage.
    void coverageWanted();

private:
    QWidget* sourcePane();
    void refresh();
    void explainEmptiness();
    void showFile(int position);
    /// Through the files in the table's order, and round again.
    void goToNextGap(bool onlyChanged);

    const RunState& m_state;
    QLabel* m_total;
    QLabel* m_changed;
    QLabel* m_basis;
    TableView* m_table;
    SourceView* m_source;
    QLabel* m_legend;
    QPushButton* m_nextChange;
    QPushButton* m_nextLine;
    EmptyView* m_content;
    std::vector<FileCoverage> m_files; ///< As given to the table. One without lines is unmeasured.
};

} // namespace shakedown
