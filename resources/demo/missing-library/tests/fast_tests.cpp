#include "check.h"
#include "numkit.h"

using namespace numkit;

TEST_CASE(Fast, DotOfSmallVectors) {
    CHECK_NEAR(dot({1, 2, 3}, {4, 5, 6}), 32);
}

TEST_CASE(Fast, DotOfNothingIsZero) {
    CHECK_NEAR(dot({}, {}), 0);
}

TEST_CASE(Fast, DotOfOppositesIsNegative) {
    CHECK_NEAR(dot({3, 4}, {-3, -4}), -25);
}
