// A run's accuracy checks: each model's verdict, its worst error and the histogram of its errors.
#pragma once

#include "models/run_state.h"

#include <QWidget>

namespace shakedown {

class AccuracyDetails;
class Chips;
class EmptyView;
class TableView;

class AccuracyTab : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyTab(const RunState& state);

signals:
    void optionsWanted();

private:
    void refresh();
    void explainEmptiness();
    void applyScope();
    void showRow(int position);

    const RunState& m_state;
    Chips* m_scopes;
    TableView* m_table;
    AccuracyDetails* m_details;
    EmptyView* m_detailsOrHint;
    EmptyView* m_content = nullptr;
    bool m_userChoseRow = false;
};

} // namespace shakedown
