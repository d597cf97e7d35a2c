#include "cli/console.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

namespace shakedown::cli {

Utf8Console::Utf8Console() : m_codePageBefore(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
}

Utf8Console::~Utf8Console() {
    SetConsoleOutputCP(m_codePageBefore); // The console is the user's, and outlives us.
}

} // namespace shakedown::cli
