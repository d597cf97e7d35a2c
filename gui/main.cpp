// shakedown: the window.
#include "main_window.h"
#include "model/text.h"

#include "model/platform.h"
#include "preferences.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QScreen>

#include <iostream>

namespace {

using namespace shakedown;

void showError(const QString& text) {
    QMessageBox message(QMessageBox::Critical, "Shakedown", {});
    message.setTextFormat(Qt::PlainText);
    message.setText(text);
    message.exec();
}

/// Empty if the arguments are wrong, which it has then said.
std::optional<Launch> launchFromArguments() {
    QCommandLineParser parser;
    parser.setApplicationDescription(tr("Builds and tests a branch on the hardware you choose."));
    const QCommandLineOption help = parser.addHelpOption();
    const QCommandLineOption version = parser.addVersionOption();
    parser.addPositionalArgument("REPO", tr("A repository's folder or URL."), "[REPO]");
    parser.addOptions({{"ref", tr("The branch, tag, commit or pr/123 to test."), "R"},
                       {"merge-into", tr("Test the result of merging it into this."), "R"},
                       {"base", tr("The one to compare with."), "R"},
                       {"target", tr("A target's name or id, or an API's name."), "T"},
                       {"run", tr("Start at once.")}});
    if (!parser.parse(QApplication::arguments()) || parser.positionalArguments().size() > 1) {
        const QString why =
            parser.errorText().isEmpty() ? tr("Give one repository.") : parser.errorText();
        std::cerr << why.toStdString() << '\n';
        if (onWindows) {
            showError(why); // A window program has no console there.
        }
        return std::nullopt;
    }
    if (parser.isSet(help)) {
        parser.showHelp();
    }
    if (parser.isSet(version)) {
        parser.showVersion();
    }
    const auto given = [&parser](const char* name) {
        return parser.isSet(name) ? std::optional(parser.value(name)) : std::nullopt;
    };
    return Launch{parser.positionalArguments().value(0),
                  given("ref"),
                  given("base"),
                  given("target"),
                  parser.isSet("run"),
                  given("merge-into")};
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Shakedown");
    QApplication::setDesktopFileName("shakedown");
    QApplication::setApplicationVersion(SHAKEDOWN_VERSION);
    const std::optional<Launch> launch = launchFromArguments();
    if (!launch) {
        return 2;
    }
    try {
        applyTheme(preferences::theme());
        MainWindow window(*launch);
        const QSize titleBar(0, 40);
        const QSize spare = window.screen()->availableSize() - window.size() - titleBar;
        window.setWindowState(spare.isValid() ? window.windowState() : Qt::WindowMaximized);
        window.show();
        return QApplication::exec();
    } catch (const Error& error) {
        showError(error.diagnosis().summary + "\n" + error.diagnosis().remedy);
        return 3;
    }
}
