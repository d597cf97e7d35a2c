// A command with its words expanded, and ways to read its arguments.
#pragma once

#include "ci/planning/syntax.h"
#include "model/command.h"

#include <optional>

namespace shakedown::planning {

struct Invocation {
    QString path; ///< The program as it is named.
    QStringList arguments;
    QString folder;
    Variables environment; ///< Set for it alone.
    QString input;
    Dialect dialect = Dialect::Sh;

    /// In lower case, without its folder or `.exe`.
    [[nodiscard]] QString program() const;
    /// Whether the program is given by a path, and so is not looked for on the PATH.
    [[nodiscard]] bool namesFolder() const { return path.contains('/') || path.contains('\\'); }

    /// `options` is separated by spaces. Finds `-o value`, `--option=value`, `-ovalue` and, in any
    /// case, PowerShell's `-Option value`.
    [[nodiscard]] QStringList valuesOf(const QString& options) const;
    [[nodiscard]] std::optional<QString> valueOf(const QString& options) const;

    /// The arguments that are no options, nor the values of those in `valued`.
    [[nodiscard]] QStringList operands(const QString& valued = {}) const;

    /// Whether the pattern is found in the arguments, with a space before and after each.
    [[nodiscard]] bool says(const QRegularExpression& pattern) const;

    /// The command that starts at this argument.
    [[nodiscard]] Invocation from(qsizetype argument) const;
};

/// `lib{a,b}-dev` is two words.
QStringList withBracesExpanded(const QString& word);

/// The command that a wrapper such as `env`, `timeout` or `sudo` runs. Empty for any other.
std::optional<Invocation> unwrapped(const Invocation& call);

} // namespace shakedown::planning
