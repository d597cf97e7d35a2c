// The window's light and dark looks, and the colours and marks that mean something in them.
#pragma once

#include "model/event.h"

#include <QColor>
#include <QFont>

namespace shakedown {

enum class Theme { System, Light, Dark };

constexpr auto namesOf(Theme /*tag*/) {
    return std::array{"system", "light", "dark"};
}

void applyTheme(Theme theme);

/// For making many widgets. With a style sheet, Qt restyles each one whenever an ancestor gets a
/// parent, which takes most of the time.
void buildUnstyled(const std::function<void()>& build);

/// A meaning that has a colour. Each name is also a colour of the style sheet.
enum class Tone { Plain, Muted, Good, Bad, Warn, Accent };

constexpr auto namesOf(Tone /*tag*/) {
    return std::array{"text", "muted", "good", "bad", "warn", "accent"};
}

/// In the current theme.
QColor colorOf(Tone tone);
QColor colorNamed(const QString& name);

QFont codeFont();

/// A status as a shape as well as a colour.
struct Mark {
    QString glyph;
    Tone tone = Tone::Plain;
};

Mark markOf(Status status);
Mark markOf(Verdict verdict);
Mark markOf(BenchmarkVerdict verdict);

} // namespace shakedown
