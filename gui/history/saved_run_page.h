// One saved run as it looked, or the comparison of two, with the buttons that pin a baseline and
// compare with it.
#pragma once

#include "models/task.h"
#include "results/run_view.h"
#include "widgets/parts.h"

namespace shakedown {

class SavedRunPage : public QWidget {
    Q_OBJECT

public:
    SavedRunPage();

    void openRun(const QString& id, const std::optional<TestId>& test = {});
    /// An empty `base` is the pinned baseline.
    void compare(const QString& base, const QString& head);
    /// Whether the way back leads to the checklist, and not to the list of runs.
    void setOpenedFromChecklist(bool fromChecklist);

    [[nodiscard]] RunView& view() { return *m_view; }

signals:
    /// What was asked for is ready to be shown.
    void opened();
    void failed(const Diagnosis& why);
    void backWanted();
    void checklistWanted();

private:
    void showRun(Run run, const QString& base);
    void loadBaseline();
    void showButtons(const std::optional<QString>& baseline);
    void togglePin();
    void reopenIfFinished();
    [[nodiscard]] const QString& shownId() const { return m_view->state().run().id; }

    QString m_base; ///< The run that the shown one is compared with, if it is.
    bool m_pinned = false;
    bool m_fromChecklist = false;
    QLabel* m_title = newParagraph({}, "strong");
    QPushButton* m_back = newButton(tr("← History"), "allRuns");
    QPushButton* m_pin = newButton({}, "pinBaseline");
    QPushButton* m_withBaseline = newButton(tr("Compare with baseline"), "compareWithBaseline");
    QPushButton* m_swap = newButton(tr("Swap sides"), "swapSides");
    RunView* m_view = new RunView;
    Task m_opening;
    Task m_pinning;
};

} // namespace shakedown
