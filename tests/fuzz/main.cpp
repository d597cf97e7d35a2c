#include "fuzz/feeding.h"
#include "support/suite.h"

int main(int argc, char** argv) {
    using namespace shakedown;
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() == 5 && arguments[1] == "feed") {
        fuzz::feedHere(fuzz::parserNamed(arguments[2]),
                       {arguments[3].toUInt(), arguments[4].toUInt()});
        return 0;
    }
    // QtTest would end a long run after five minutes. The fuzz has its own limit for each input.
    qputenv("QTEST_FUNCTION_TIMEOUT", "2000000000");
    return runSuite(arguments);
}
