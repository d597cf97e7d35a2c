// One model's accuracy: how it went, its worst error, the histogram and the command's output.
#pragma once

#include "charts/error_histogram.h"
#include "widgets/output_pane.h"
#include "widgets/parts.h"
#include "widgets/table_view.h"

#include <QTabWidget>

namespace shakedown {

class AccuracyDetails : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyDetails(const RunState& state);

    void showResult(const AccuracyResult& result);

private:
    QLabel* m_name = newParagraph({}, "title");
    QLabel* m_summary = newParagraph();
    QLabel* m_worst = newParagraph();
    QLabel* m_facts = newParagraph({}, "", Tone::Muted);
    QTabWidget* m_tabs = new QTabWidget;
    ErrorHistogram* m_chart = new ErrorHistogram;
    TableView* m_table;
    OutputPane* m_output;
};

} // namespace shakedown
