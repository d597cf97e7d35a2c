#include "ci/consoles/console.h"

#include "ci/consoles/seeds.h"

namespace shakedown::consoles {
namespace {

const auto& runners() {
    static const std::array all{
        ctestRunner(), googleTestRunner(), catchRunner(),    doctestRunner(), qtTestRunner(),
        boostRunner(), pytestRunner(),     unittestRunner(), cargoRunner(),   bazelRunner(),
        mesonRunner(), proveRunner(),      automakeRunner(), tapRunner(),
    };
    return all;
}

} // namespace

Console::Console(Of what, std::function<void(SeenTest&&)> test,
                 std::function<void(ShuffleSeed)> seed)
    : m_what(what), m_test(std::move(test)), m_seed(std::move(seed)) {}

bool Console::read(const LogLine& line) {
    const bool claimed = offer(line);
    if (!claimed) {
        if (const std::optional<ShuffleSeed> seed = seedIn(line.text)) {
            m_seed(*seed);
        }
    }
    const bool taken = claimed || open(line) || isInTest();
    m_recent.add(line);
    return taken;
}

bool Console::offer(const LogLine& line) {
    for (std::size_t depth = 0; depth < m_levels.size(); ++depth) {
        const bool wasBetweenTests = m_levels[depth].reading->isBetweenTests();
        const Claim claim = m_levels[depth].reading->read(line);
        if (claim == Claim::Other) {
            continue;
        }
        if (claim == Claim::After) {
            closeFrom(depth);
            return false;
        }
        if (wasBetweenTests) {
            closeFrom(depth + 1);
            releaseAside(depth);
        }
        m_levels.resize(depth + 1);
        m_levels[depth] = {std::move(m_levels[depth].reading)};
        if (claim == Claim::Last) {
            closeFrom(depth);
        }
        return true;
    }
    return false;
}

bool Console::open(const LogLine& line) {
    constexpr std::size_t deepest = 8;
    const std::size_t depth = m_levels.size();
    if (line.text.isEmpty() || depth == deepest) {
        return false;
    }
    const bool inTest = isInTest();
    for (const Runner& runner : runners()) {
        if (runner.runsEntries && m_what == Of::Entry) {
            continue;
        }
        // A log may begin in the output of an entry that crashed.
        const bool mayBeUnderWay = !inTest || runner.runsEntries;
        if (runner.begins(line.text) || (mayBeUnderWay && runner.isUnderWay(line.text, m_recent))) {
            const auto sink = [this, depth, pass = m_passes++](SeenTest&& test) {
                test.pass = pass;
                deliver(depth, std::move(test));
            };
            m_levels.push_back({runner.reading({sink, m_seed, &m_recent})});
            if (m_levels.back().reading->read(line) == Claim::Last) {
                closeFrom(depth);
            }
            return true;
        }
    }
    return false;
}

void Console::deliver(std::size_t depth, SeenTest&& test) {
    if (depth == 0) {
        m_test(std::move(test));
        return;
    }
    Level& outer = m_levels[depth - 1];
    if (outer.weight < (test.failed() ? 2 : 1) * mostHeld) {
        outer.weight += weightOf(test);
        outer.aside.push_back(std::move(test));
    } else {
        outer.asideIsCut = true;
    }
}

void Console::closeFrom(std::size_t depth) {
    while (m_levels.size() > depth) {
        const std::size_t last = m_levels.size() - 1;
        if (!m_levels[last].reading->close()) {
            noteCut(last);
        }
        releaseAside(last);
        m_levels.pop_back();
    }
}

void Console::releaseAside(std::size_t depth) {
    for (SeenTest& test : std::exchange(m_levels[depth].aside, {})) {
        deliver(depth, std::move(test));
    }
    if (m_levels[depth].asideIsCut) {
        noteCut(depth);
    }
}

void Console::noteCut(std::size_t depth) {
    (depth == 0 ? m_cutShort : m_levels[depth - 1].asideIsCut) = true;
}

void Console::finish() {
    closeFrom(0);
    m_passes = 0;
    if (m_what == Of::Step) {
        m_recent = {};
    }
}

bool Console::isInTest() const {
    return std::ranges::any_of(m_levels,
                               [](const Level& one) { return !one.reading->isBetweenTests(); });
}

} // namespace shakedown::consoles
