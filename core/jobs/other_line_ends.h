// Gives a workspace's data files the line ends that another system would check out.
#pragma once

#include "git/workspace.h"

namespace shakedown {

enum class LineEnds { Lf, CrLf };

/// The data files among `paths`, and the line ends to give them. Sources and scripts do not count:
/// a compiler reads both alike, and a shell only one.
struct Conversion {
    QStringList paths;
    LineEnds to = LineEnds::CrLf; ///< Lf if any of them has CRLF now.
};

Conversion conversionOf(const Checkout& checkout, const QStringList& paths);

/// The next checkout into that folder starts afresh.
void convertLineEnds(Checkout& checkout, const Conversion& conversion);

} // namespace shakedown
