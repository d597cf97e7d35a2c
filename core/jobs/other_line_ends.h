// Gives a workspace's data files the line ends that another system would check out.
#pragma once

#include "git/workspace.h"

namespace shakedown {

enum class LineEnds { Lf, CrLf };

/// CrLf if any data file has those. Empty if the checkout has no data file of text. Sources and
/// scripts do not count: a compiler reads both alike, and a shell only one.
std::optional<LineEnds> lineEndsOf(const Checkout& checkout);

/// The next checkout into that folder starts afresh.
void convertLineEnds(Checkout& checkout, LineEnds to);

} // namespace shakedown
