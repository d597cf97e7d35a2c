#include "ci/consoles/seeds.h"

#include "ci/consoles/line_tests.h"

#include <QRegularExpression>

#include <array>

namespace shakedown::consoles {

std::optional<ShuffleSeed> seedIn(const QString& text) {
    static constexpr std::array<std::pair<QStringView, Framework>, 6> openings{{
        {u"Note: Randomizing tests' orders with a seed of ", Framework::GoogleTest},
        {u"Randomness seeded to: ", Framework::Catch2},
        {u"Test cases order is shuffled using seed: ", Framework::BoostTest},
        {u"Using --randomly-seed=", Framework::Pytest},
        {u"Using --random-order-seed=", Framework::Pytest},
        {u"Test order random seed: ", Framework::ExitCode},
    }};
    for (const auto& [opening, framework] : openings) {
        if (leads(text, opening)) {
            return ShuffleSeed{framework, {}, text.sliced(opening.size()).section(' ', 0, 0)};
        }
    }
    // doctest and CTest do not print theirs, but CTest and the shell may print the command.
    if ((leads(text, u"Test command: ") || leads(text, u"+ ")) && text.contains(u"-seed")) {
        static const QRegularExpression option(
            R"(--(?:(?:dt-)?rand-seed=|(schedule-random-seed)[= ])(\d+))");
        if (const auto match = option.match(text); match.hasMatch()) {
            return ShuffleSeed{match.hasCaptured(1) ? Framework::ExitCode : Framework::Doctest,
                               {},
                               match.captured(2)};
        }
    }
    return std::nullopt;
}

} // namespace shakedown::consoles
