#include "check.h"

#include <cmath>
#include <fstream>

namespace {

int digitsSetting() {
    int digits = 0;
    return std::ifstream("numkit.settings") >> digits ? digits : 3;
}

double rounded(double value, int digits = digitsSetting()) {
    const double scale = std::pow(10, digits);
    return std::round(value * scale) / scale;
}

} // namespace

TEST_CASE(Settings, RoundsDown) {
    CHECK_NEAR(rounded(1.24, 1), 1.2);
}

TEST_CASE(Settings, CanBeSaved) {
    std::ofstream("numkit.settings") << 1;
    CHECK_NEAR(digitsSetting(), 1);
}

TEST_CASE(Settings, RoundsUp) {
    CHECK_NEAR(rounded(1.26, 1), 1.3);
}

TEST_CASE(Settings, KeepsZero) {
    CHECK_NEAR(rounded(0), 0);
}

TEST_CASE(Settings, DefaultIsThreeDigits) {
    CHECK_NEAR(rounded(3.14159), 3.142);
}
