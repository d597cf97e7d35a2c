// Asks for the good end of a bisection, whose bad end is the revision of a run.
#pragma once

#include "jobs/project.h"
#include "model/run.h"
#include "models/task.h"
#include "run/revision_picker.h"

#include <QDialog>

namespace shakedown {

class BisectDialog : public QDialog {
    Q_OBJECT

public:
    BisectDialog(const Project& project, const Run& run, const BisectGoal& goal, QWidget* parent);

    /// Once it is accepted.
    [[nodiscard]] const RunRequest& request() const { return m_request; }

    void accept() override;

private:
    RunRequest m_request;
    RevisionPicker* m_good = new RevisionPicker(RevisionPicker::Role::Good);
    QLineEdit* m_tries = new QLineEdit;
    Notice* m_problem = new Notice(Tone::Bad);
    Task m_loading;
};

} // namespace shakedown
