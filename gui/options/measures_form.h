// What a run measures besides its tests: speed, build time and coverage.
#pragma once

#include "model/run_request.h"
#include "recipe/recipe.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace shakedown {

class MeasuresForm : public QWidget {
    Q_OBJECT

public:
    /// `settings` give the names of saved targets.
    MeasuresForm(const RunRequest& request, const Recipe& settings);

    /// `request` with this form's options. Throws an Error if one of them is wrong.
    [[nodiscard]] RunRequest appliedTo(RunRequest request) const;

private:
    QCheckBox* m_benchmarks = new QCheckBox(tr("Measure them even with nothing to compare with"));
    QLineEdit* m_budget = new QLineEdit;
    QComboBox* m_baseTarget = new QComboBox;
    QCheckBox* m_timeBuild =
        new QCheckBox(tr("Time it: slow, as it builds from nothing and without a cache"));
    QCheckBox* m_coverage = new QCheckBox(tr("Measure which lines the tests run"));
};

} // namespace shakedown
