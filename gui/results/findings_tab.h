// A short list beside the output and source of its selected row: the form of the Build, Smoke and
// Log tabs, which differ only in what they list.
#pragma once

#include "widgets/empty_view.h"
#include "widgets/output_pane.h"
#include "widgets/table_view.h"

namespace shakedown {

struct Finding {
    Row cells;
    LogSpan output;
    QString file;
    int line = 0;
    bool growing = false; ///< Its output is still being written.
    bool notable = false; ///< The first that is gets selected.
};

struct FindingsKind {
    QString title;
    const char* name = "";
    QList<Column> columns;
    int listPercent = 50;
    QString (*whenEmpty)(const Run&) = nullptr;
    std::vector<Finding> (*findIn)(const Run&) = nullptr;
};

FindingsKind buildMessages();
FindingsKind smokeChecks();
FindingsKind stageLogs();

class FindingsTab : public QWidget {
    Q_OBJECT

public:
    FindingsTab(const RunState& state, FindingsKind kind);

    void choose(int position);

private:
    void refresh();
    void showRow(int position);

    const RunState& m_state;
    FindingsKind m_kind;
    std::vector<Finding> m_findings;
    TableView* m_table;
    OutputPane* m_output;
    EmptyView* m_content;
    bool m_userChoseRow = false;
};

} // namespace shakedown
