// A run as a comment for a pull request: the verdict, what needs a look, and the rest folded.
#pragma once

#include "model/run.h"

namespace shakedown {

/// GitHub takes 65,536 characters. This leaves room for CRLF line ends and a few words on top.
constexpr qsizetype mostMarkdownBytes = 60'000;

/// `folder` holds the run's logs, from which failures get their output. It may be empty.
QString markdownReport(const Run& run, const QString& folder);

/// Only the verdict, the warnings and the section on performance.
QString benchmarksMarkdown(const Run& run);

} // namespace shakedown
