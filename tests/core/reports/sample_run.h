// Runs with every kind of result, for the reports to tell.
#pragma once

#include "model/run.h"

namespace shakedown {

/// Names that mean something to Markdown, GitHub, HTML or a spreadsheet.
QStringList awkwardNames();

/// `change` with an interval of one point either way, from six pairs.
Benchmark benchmarkThatIs(const QString& name, BenchmarkVerdict verdict, double change = 0);

/// "fix" against "main", in which one test passes.
Run passingRun();

/// The same with a failure of each kind. The failing test's output is `out.log`.
Run failingRun();

/// A failing run in which `text` stands wherever the tested project can put some.
Run runThatSays(const QString& text);

} // namespace shakedown
