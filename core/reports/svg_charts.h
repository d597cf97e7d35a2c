// The HTML report's charts. The style sheet colours them, and each has its numbers as a hover tip.
#pragma once

#include "reports/html_writer.h"
#include "reports/sections.h"

namespace shakedown::report {

void drawFigure(HtmlWriter& html, const Figure& figure);

/// The scale that all benchmarks' intervals share, for the top of their column.
void drawChangeAxis(HtmlWriter& html);

} // namespace shakedown::report
