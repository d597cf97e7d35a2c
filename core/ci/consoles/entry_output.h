// What one program printed under CTest, Meson or the like, whose verdict on it rules.
#pragma once

#include "ci/consoles/console.h"

namespace shakedown::consoles {

class EntryOutput {
public:
    EntryOutput();

    void read(const LogLine& line);
    void noteSeed(const ShuffleSeed& seed);

    /// Its cases, made to agree with `verdict`, and the entry itself unless a case explains its
    /// failure. `verdict` has the entry's name as its name. The seeds of a failure go to `around`.
    std::vector<SeenTest> judged(TestResult verdict, const Surroundings& around);

private:
    void keep(SeenTest&& test);
    [[nodiscard]] SeenTest itself(TestResult verdict) const;

    std::vector<SeenTest> m_cases;
    qsizetype m_weight = 0;
    qint64 m_leftOut = 0;
    Framework m_framework = Framework::ExitCode;
    QList<ShuffleSeed> m_seeds;
    LogSpan m_span;
    Console m_console;
};

/// An entry's result, with a reason that suits its status unless one is given.
TestResult verdictOn(const QString& name, Status status, Reason reason = Reason::None,
                     const QString& message = {});

/// Of an entry that was still running where the output ends.
TestResult cutOffVerdict(const QString& name);

} // namespace shakedown::consoles
