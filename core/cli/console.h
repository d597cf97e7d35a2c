// Makes standard output and error carry UTF-8 bytes unchanged, for as long as this lives.
#pragma once

#include <QtGlobal>

namespace shakedown::cli {

#ifdef Q_OS_WIN
class Utf8Console {
public:
    Utf8Console();
    ~Utf8Console();
    Q_DISABLE_COPY_MOVE(Utf8Console)

private:
    unsigned m_codePageBefore;
};
#else
class Utf8Console {}; // They always do.
#endif

} // namespace shakedown::cli
