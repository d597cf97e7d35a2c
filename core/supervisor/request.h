// shakedown-supervisor runs one program for Shakedown and outlives it just long enough to end all
// that the program started. It is a separate process so that this holds when Shakedown is killed.
//
// Standard input carries a Request as NUL-terminated UTF-8 fields, each list after its count. When
// it closes, the tree is ended. Standard output gets one line: `exit N` or `signal N`, each
// followed by the nanoseconds that the program ran and the most bytes that it held; or `log`,
// `directory` or `exec` and the system's error number; or `flood 0`, once a log is at its limit
// and more is printed, which ends the tree too.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace shakedown {

struct Request {
    std::string output;
    std::string errors; ///< Empty sends standard error to `output` too.
    std::string directory;
    bool waitForOutput = false; ///< `all` in its field: report only once the output has closed.
    bool sameCore = false;      ///< `same` in its field: start the program on the first core.
    long long mostBytes = 0;    ///< The size that neither log grows beyond.
    std::vector<std::string> arguments; ///< On Windows, the program's file and its command line.
    std::vector<std::string> environment;
};

/// Thrown for output that a log has no room for.
class Flood : public std::exception {};

/// From standard input. Says so on standard error if that holds none.
std::optional<Request> readRequest();

} // namespace shakedown
