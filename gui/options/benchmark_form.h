// The page of the options for benchmarks, their rules and the timed tests.
#pragma once

#include "options/benchmark_list.h"
#include "options/form_table.h"
#include "recipe/recipe.h"

#include <QWidget>

namespace shakedown {

class BenchmarkForm : public QWidget {
    Q_OBJECT

public:
    explicit BenchmarkForm(const Recipe& recipe);

    /// Throws an Error that names a field which cannot be read.
    void writeTo(Recipe& recipe) const;

private:
    BenchmarkList* m_programs;
    FormTable* m_rules;
    FormTable* m_timedTests;
};

} // namespace shakedown
