// Which lines the tests ran, and how that differs from the base.
#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace shakedown {

/// Of the lines that hold code.
struct LineCount {
    qint64 covered = 0;
    qint64 total = 0;

    /// Empty if there are no such lines.
    [[nodiscard]] std::optional<double> share() const {
        return total > 0 ? std::optional(static_cast<double>(covered) / static_cast<double>(total))
                         : std::nullopt;
    }
};

struct FileCoverage {
    QString path;       ///< From the repository's top.
    QList<int> covered; ///< Line numbers, rising, as are the next two.
    QList<int> uncovered;
    QList<int> changed; ///< Those of the above that this revision added or changed.
    std::optional<LineCount> base;

    [[nodiscard]] LineCount lines() const;
    [[nodiscard]] LineCount changedLines() const;
    [[nodiscard]] QList<int> uncoveredChanges() const;
};

struct Coverage {
    QString source; ///< The tool, or the report that was read.
    std::vector<FileCoverage> files;
    std::optional<LineCount> base; ///< Empty if the base was not measured.
    QString changedSince;          ///< What the changed lines are relative to; empty if nothing.
    QStringList unmeasured;        ///< Changed source files of which the report says nothing.
    double changedMinimum = 0;     ///< The share of changed lines that the recipe demands.

    [[nodiscard]] LineCount lines() const;
    [[nodiscard]] LineCount changedLines() const;
    [[nodiscard]] bool failsRun() const;
};

/// "83.3%", rounded so that only all is 100% and only none is 0%. A dash if there are no lines.
QString shareText(const LineCount& count);

/// "83.3% of lines are covered (-1.2 points), and 4 of 10 changed lines".
QString summaryOf(const Coverage& coverage);

} // namespace shakedown
