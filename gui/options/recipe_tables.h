// The lists of a recipe as tables in a form, and back.
#pragma once

#include "options/form_table.h"
#include "recipe/recipe.h"

namespace shakedown {

struct RecipeTables {
    explicit RecipeTables(const Recipe& recipe);

    /// A recipe with only the lists. Throws an Error that names a cell which cannot be read.
    [[nodiscard]] Recipe read() const;

    FormTable* defines;
    FormTable* environment;
    FormTable* tests;
    FormTable* smoke;
    FormTable* exclusions;
};

/// Adds a row that starts with a name and a value. Throws an Error for a wrong or repeated name.
void addVariable(Variables& variables, const QStringList& cells);

/// The inverse of QProcess::splitCommand, where three quotes stand for one.
QString commandText(QStringList words);

} // namespace shakedown
