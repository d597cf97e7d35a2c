#include "check.h"
#include "numkit.h"

#include <cmath>
#include <random>

using namespace numkit;

TEST_CASE(Dot, OfRandomVectorsIsPositive) {
    // No fixed seed, and half of these numbers are negative.
    std::random_device random;
    std::uniform_real_distribution<float> any(-1, 1);
    const Vector a{any(random), any(random), any(random)};
    const Vector b{any(random), any(random), any(random)};
    CHECK_NEAR(dot(a, b), std::abs(dot(a, b)));
}
