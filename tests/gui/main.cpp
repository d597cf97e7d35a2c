#include "support/suite.h"
#include "theme.h"

#include <QApplication>

int main(int argc, char** argv) {
    // Set QT_QPA_PLATFORM=xcb to watch.
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    shakedown::applyTheme(shakedown::Theme::Light);
    return shakedown::runSuite(QApplication::arguments());
}
