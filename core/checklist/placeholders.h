// Filling in `${python}`, `${matrix.FIELD}` and the like, in a word or in a line for a shell. Other
// names, such as `${HOME}`, are left as they are.
#pragma once

#include "model/command.h"

namespace shakedown::qa {

/// `values` are by placeholder: `version`, `matrix.channel`. Throws an Error if one has none.
QString withPlaceholders(const QString& text, const Variables& values);

/// A line that takes each value from a variable, so that none is ever read as code.
struct FilledLine {
    QString line;
    Variables variables;
};

/// For Bash or Cmd. Outside quotes, `${matrix.installation}` is code, as it is a line itself.
FilledLine filledLine(const QString& line, const Variables& values, Shell shell);

} // namespace shakedown::qa
