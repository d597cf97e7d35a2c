// The choices for the next run: branch, merge, base, hardware and options, and the Run button.
#pragma once

#include "jobs/project.h"
#include "run/revision_picker.h"
#include "run/target_picker.h"

namespace shakedown {

class RunBar : public QFrame {
    Q_OBJECT

public:
    RunBar(Project project, const std::vector<Revision>& revisions, const DeviceList& devices);

    [[nodiscard]] RunRequest request() const;
    void setRequest(const RunRequest& request);

    /// Turns Run into Cancel, and back.
    void showRunning(bool running);
    void openBasePicker() { m_base->click(); }
    void refreshRevisions();

    /// Reads the project's saved targets again.
    void refreshTargets();
    /// The layers of settings under the user's own, as last read.
    [[nodiscard]] const Recipe& sharedSettings() const { return m_shared; }
    [[nodiscard]] const TargetPicker& targetPicker() const { return *m_target; }
    [[nodiscard]] bool isWatching() const { return m_watch->isChecked(); }
    void setWatching(bool on) { m_watch->setChecked(on); }

signals:
    void runChosen();
    void cancelChosen();
    void optionsChosen();
    void watchChosen(bool on);

private:
    void loadRevisions(bool fetch);
    void showTargets();
    void showMergeDefault();
    [[nodiscard]] std::array<RevisionPicker*, 3> pickers() const {
        return {m_head, m_into, m_base};
    }
    void showFetching(const QString& status);

    Project m_project;
    RunRequest m_options; ///< Its revisions and target are the pickers' to give.
    RevisionPicker* m_head = new RevisionPicker(RevisionPicker::Role::Head);
    RevisionPicker* m_into = new RevisionPicker(RevisionPicker::Role::MergeInto);
    RevisionPicker* m_base = new RevisionPicker(RevisionPicker::Role::Base);
    TargetPicker* m_target;
    Recipe m_shared = builtInTargets();
    QPushButton* m_optionsButton = newButton({}, "options");
    QCheckBox* m_watch = new QCheckBox(tr("Watch"));
    QPushButton* m_run = newButton(tr("▶ Run"), "run", "primary");
    QPushButton* m_cancel = newButton(tr("■ Cancel"), "cancel");
    bool m_fetching = false;
    Task m_loading;
    Task m_readingTargets;
};

} // namespace shakedown
