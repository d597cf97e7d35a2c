// Carries one of a program's output streams into a log file.
#pragma once

#include <windows.h>

#include <string>

namespace shakedown {

/// Its handles last as long as the supervisor.
class OutputPipe {
public:
    /// Throws std::system_error, as does drain(), if the log cannot be written.
    OutputPipe(const std::wstring& path, long long mostBytes);

    /// Inheritable.
    [[nodiscard]] HANDLE writeEnd() const { return m_writeEnd; }

    /// Whether every writer has closed it.
    [[nodiscard]] bool isClosed() const { return m_closed; }

    /// Appends what is in the pipe now, and says whether there was any. Throws Flood if the log
    /// would pass `mostBytes`.
    bool drain();

private:
    HANDLE m_file;
    long long m_room;
    HANDLE m_readEnd = nullptr;
    HANDLE m_writeEnd = nullptr;
    bool m_closed = false;
};

} // namespace shakedown
