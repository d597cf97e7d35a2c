// The page of the options for coverage.
#pragma once

#include "recipe/recipe.h"

#include <QWidget>

class QLineEdit;

namespace shakedown {

class FormTable;

class CoverageForm : public QWidget {
    Q_OBJECT

public:
    explicit CoverageForm(const Recipe& recipe);

    /// Throws an Error that names a field which cannot be read.
    void writeTo(Recipe& recipe) const;

private:
    QLineEdit* m_minimum;
    QLineEdit* m_command;
    FormTable* m_reports;
    FormTable* m_exclusions;
};

} // namespace shakedown
