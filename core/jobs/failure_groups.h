// Puts failures together that have one cause, so that a thousand knock-on failures read as one.
#pragma once

#include "model/cause.h"

namespace shakedown {

class FailureGroups {
public:
    void add(const TestResult& test, const std::optional<Cause>& cause);

    /// Failures of no known cause make a group if they share a failed fixture, or a line.
    [[nodiscard]] std::vector<Cause> causes() const;

private:
    std::vector<Cause> m_known;
    QHash<QString, std::size_t> m_positions; ///< In `m_known`.
    QHash<QString, std::size_t> m_ofEntry;
    QStringList m_entries;
    std::vector<TestResult> m_unknown;
};

} // namespace shakedown
