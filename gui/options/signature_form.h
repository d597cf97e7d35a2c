// The page of the options for the project's own known failures.
#pragma once

#include "recipe/recipe.h"

#include <QWidget>

namespace shakedown {

class FormTable;

class SignatureForm : public QWidget {
    Q_OBJECT

public:
    explicit SignatureForm(const Recipe& recipe);

    /// Throws an Error that names a field which cannot be read.
    void writeTo(Recipe& recipe) const;

private:
    FormTable* m_signatures;
};

} // namespace shakedown
