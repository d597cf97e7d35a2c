// Carries one of a program's output streams into a log file. The program does not get the file
// itself, because reopening /dev/stderr, as scripts do, would truncate it.
#pragma once

#include <string>

namespace shakedown {

/// Its descriptors last as long as the supervisor.
class OutputPipe {
public:
    /// Throws std::system_error, as does drain(), if the log cannot be written.
    OutputPipe(const std::string& path, long long mostBytes);

    [[nodiscard]] int writeEnd() const { return m_writeEnd; }

    /// -1 once every writer has closed it.
    [[nodiscard]] int readEnd() const { return m_readEnd; }

    void closeWriteEnd() const;

    /// Appends what is in the pipe now. Throws Flood if the log would pass `mostBytes`.
    void drain();

private:
    int m_file;
    long long m_room;
    int m_readEnd = -1;
    int m_writeEnd = -1;
};

} // namespace shakedown
