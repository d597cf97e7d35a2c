#include "theme.h"

#include "process/files.h"

#include "model/platform.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStyleHints>

namespace shakedown {
namespace {

struct Pair {
    QRgb light = 0;
    QRgb dark = 0;
};

const QHash<QString, Pair>& colors() {
    static const QHash<QString, Pair> all{
        {"surface", {0xffffff, 0x14181e}},   {"band", {0xf6f8fa, 0x1b2028}},
        {"sidebar", {0xeceff3, 0x0f1217}},   {"border", {0xd0d7de, 0x39414c}},
        {"text", {0x1f2328, 0xe4e9ef}},      {"muted", {0x5d6772, 0x98a2ae}},
        {"accent", {0x0b5fd0, 0x6cb0ff}},    {"primary", {0x0b62d6, 0x2470e0}},
        {"selection", {0xdbe7fb, 0x203554}}, {"good", {0x1a7f37, 0x52c469}},
        {"goodFill", {0xe6f7ea, 0x15291c}},  {"goodEdge", {0xa6dcb4, 0x2a5a37}},
        {"bad", {0xcf222e, 0xff8078}},       {"badFill", {0xffebe9, 0x321b1e}},
        {"badEdge", {0xffc1bc, 0x6e3034}},   {"warn", {0x8f6000, 0xe0b040}},
        {"warnFill", {0xfff8d2, 0x2c2615}},  {"warnEdge", {0xe9d273, 0x62531f}}};
    return all;
}

bool systemIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    // Qt 6.4 cannot be asked, but starts with the desktop's palette where it knows the desktop.
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
#endif
}

QPalette themePalette() {
    QPalette palette(colorNamed("band"), colorNamed("surface"));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colorOf(Tone::Plain));
        palette.setColor(QPalette::Disabled, role, colorOf(Tone::Muted));
    }
    palette.setColor(QPalette::Base, colorNamed("surface"));
    palette.setColor(QPalette::Highlight, colorNamed("selection"));
    palette.setColor(QPalette::PlaceholderText, colorOf(Tone::Muted));
    palette.setColor(QPalette::Link, colorOf(Tone::Accent));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    static const bool darkAtStart = systemIsDark();
    qApp->setProperty("dark", theme == Theme::Dark || (theme == Theme::System && darkAtStart));
    QString sheet = readFile(":/style/window.qss");
    for (const QString& name : colors().keys()) {
        sheet.replace(QRegularExpression("@" + name + "\\b"), colorNamed(name).name());
    }
    qApp->setStyleSheet({}); // Widgets keep their old palette unless the sheet is lifted first.
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    font.setFamilies(QStringList{"Inter"} + font.families());
    font.setPixelSize(13);
    QApplication::setPalette(themePalette());
    qApp->setStyleSheet(sheet);
    QApplication::setFont(font); // Last: a new sheet brings back the system's fonts for lists.
}

void buildUnstyled(const std::function<void()>& build) {
    const QFont font = QApplication::font();
    const auto restore = qScopeGuard([&font, sheet = qApp->styleSheet()] {
        qApp->setStyleSheet(sheet);
        QApplication::setFont(font);
    });
    qApp->setStyleSheet({});
    QApplication::setFont(font);
    build();
}

QColor colorNamed(const QString& name) {
    const Pair pair = colors().value(name);
    return {qApp->property("dark").toBool() ? pair.dark : pair.light};
}

QColor colorOf(Tone tone) {
    return colorNamed(nameOf(tone));
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    if (onWindows) {
        font.setFamilies(QStringList{"Consolas"} + font.families()); // Not Courier New.
    }
    font.setPixelSize(12);
    return font;
}

Mark markOf(Status status) {
    if (status == Status::Skipped) {
        return {"–", Tone::Muted};
    }
    return status == Status::Passed ? Mark{"✓", Tone::Good} : Mark{"✕", Tone::Bad};
}

Mark markOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Running:
        return {"●", Tone::Accent};
    case Verdict::Passed:
        return markOf(Status::Passed);
    case Verdict::Failed:
        return markOf(Status::Failed);
    case Verdict::Error:
        return {"!", Tone::Bad};
    case Verdict::Measured:
        return {"≈", Tone::Muted};
    case Verdict::Cancelled:
    case Verdict::Interrupted:
        break;
    }
    return {"■", Tone::Warn};
}

Mark markOf(BenchmarkVerdict verdict) {
    static const QMap<BenchmarkVerdict, Mark> marks{
        {BenchmarkVerdict::Slower, {"▼", Tone::Bad}},
        {BenchmarkVerdict::Faster, {"▲", Tone::Good}},
        {BenchmarkVerdict::Inconclusive, {"?", Tone::Warn}},
        {BenchmarkVerdict::Added, {"+", Tone::Accent}},
        {BenchmarkVerdict::Removed, {"–", Tone::Muted}},
        {BenchmarkVerdict::Error, {"✕", Tone::Bad}}};
    return marks.value(verdict, {"", Tone::Muted});
}

} // namespace shakedown
