// Where Windows differs in a rule rather than in a system call. System calls have a file per OS.
#pragma once

#include <Qt>
#include <QtGlobal>

namespace shakedown {

#ifdef Q_OS_WIN
constexpr bool onWindows = true;
#else
constexpr bool onWindows = false;
#endif

/// How paths and the names of environment variables compare.
constexpr Qt::CaseSensitivity systemCase = onWindows ? Qt::CaseInsensitive : Qt::CaseSensitive;

} // namespace shakedown
