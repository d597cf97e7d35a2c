// Feeds mutated inputs to a parser in a child process, so that a crash or a hang still names the
// input.
#pragma once

#include "fuzz/parsers.h"

#include <chrono>

namespace shakedown::fuzz {

struct Seeds {
    quint32 first = 1;
    quint32 count = 1;
};

struct Feeding {
    quint32 inputs = 0;
    quint32 understood = 0; ///< Those in which it found something.
    QString fault;          ///< With the seed, what was printed, and how to repeat it.
};

/// Shakedown's own.
const std::vector<Parser>& realParsers();

/// Also knows those that fail on purpose, to test the fuzz. Throws a std::exception if none is.
const Parser& parserNamed(const QString& name);

/// The child: `fuzz_tests feed PARSER FIRST COUNT`.
void feedHere(const Parser& parser, Seeds seeds);

/// An input that takes longer than `patience` is a hang.
Feeding feedInChild(const QString& parser, Seeds seeds,
                    std::chrono::milliseconds patience = std::chrono::minutes(1));

} // namespace shakedown::fuzz
