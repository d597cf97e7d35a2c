// The page of the options for accuracy checks.
#pragma once

#include "recipe/recipe.h"

#include <QWidget>

namespace shakedown {

class FormTable;

class AccuracyForm : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyForm(const Recipe& recipe);

    /// Throws an Error that names a field which cannot be read.
    void writeTo(Recipe& recipe) const;

private:
    FormTable* m_checks;
};

} // namespace shakedown
