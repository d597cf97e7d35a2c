#include "support/suite.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return shakedown::runSuite(QCoreApplication::arguments());
}
