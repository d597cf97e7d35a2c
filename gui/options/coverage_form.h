// The page of the options for coverage.
#pragma once

#include "recipe/recipe.h"

#include <QWidget>

namespace shakedown {

class CoverageForm : public QWidget {
    Q_OBJECT

public:
    explicit CoverageForm(const Recipe& recipe);

    /// Throws an Error that names a field which cannot be read.
    void writeTo(Recipe& recipe) const;
};

} // namespace shakedown
