// The options that belong to a run and not to the project: which tests, how often, within what
// limits.
#pragma once

#include "model/run_request.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace shakedown {

class RunForm : public QWidget {
    Q_OBJECT

public:
    explicit RunForm(const RunRequest& request);

    /// `request` with this form's options. Throws an Error if one of them is wrong.
    [[nodiscard]] RunRequest appliedTo(RunRequest request) const;

private:
    void addChoiceOfTests(const RunRequest& request);
    void addRepetition(const RunRequest& request);
    void addLimits(const RunRequest& request);
    void addInputs(const RunRequest& request);

    QFormLayout* m_rows = new QFormLayout;
    QLineEdit* m_filter = new QLineEdit;
    QLineEdit* m_label = new QLineEdit;
    QComboBox* m_lastStatus = new QComboBox;
    QCheckBox* m_exact =
        new QCheckBox(tr("Run exactly as declared: slower, as no tests share a process"));
    QLineEdit* m_times = new QLineEdit;
    QCheckBox* m_untilFailure = new QCheckBox(tr("Until it fails"));
    QLineEdit* m_retries = new QLineEdit;
    QCheckBox* m_shuffle = new QCheckBox(tr("Shuffle"));
    QLineEdit* m_seed = new QLineEdit;
    QLineEdit* m_jobs = new QLineEdit;
    QLineEdit* m_gpuJobs = new QLineEdit;
    QLineEdit* m_timeout = new QLineEdit;
    QLineEdit* m_budget = new QLineEdit;
    QLineEdit* m_recipeFile = new QLineEdit;
    QCheckBox* m_clean = new QCheckBox(tr("Start the next run from an empty build folder"));
};

} // namespace shakedown
