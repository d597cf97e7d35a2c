// Picks the errors and warnings of CMake, GCC, Clang, nvcc and the linker out of a build's output.
#pragma once

#include "model/build_message.h"
#include "model/log_line.h"

namespace shakedown {

class CompilerMessageReader {
public:
    /// `sink` gets each message once its notes have been read, with the file as it was printed.
    explicit CompilerMessageReader(std::function<void(BuildMessage)> sink);

    void read(const LogLine& line);
    void finish();

private:
    std::function<void(BuildMessage)> m_sink;
    std::optional<BuildMessage> m_open;
    bool m_fromCMake = false;
    std::optional<qint64> m_contextBegin; ///< Of "In file included from" lines before a message.
};

} // namespace shakedown
