#include "check.h"
#include "numkit.h"

using namespace numkit;

TEST_CASE(Dot, OfSmallVectors) {
    CHECK_NEAR(dot({1, 2, 3}, {4, 5, 6}), 32);
}

TEST_CASE(Dot, OfNothingIsZero) {
    CHECK_NEAR(dot({}, {}), 0);
}

TEST_CASE(Dot, OfOrthogonalVectorsIsZero) {
    CHECK_NEAR(dot({3, 4}, {-4, 3}), 0);
}

TEST_CASE(Matmul, OfSmallMatrices) {
    Matrix a(2);
    a.values = {1, 2, 3, 4};
    const Matrix square = matmul(a, a);
    CHECK_NEAR(square(0, 1), 10);
    CHECK_NEAR(square(1, 0), 15);
}

TEST_CASE(Matmul, ByIdentityChangesNothing) {
    Matrix identity(3);
    identity.values = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    Matrix a(3);
    a.values = {2, 7, 6, 9, 5, 1, 4, 3, 8};
    const Matrix product = matmul(a, identity);
    for (std::size_t i = 0; i < a.values.size(); ++i) {
        CHECK_NEAR(product.values[i], a.values[i]);
    }
}

TEST_CASE(Variance, OfKnownSample) {
    CHECK_NEAR(variance({2, 4, 4, 4, 5, 5, 7, 9}), 4);
}

TEST_CASE(Variance, OfConstantIsZero) {
    CHECK_NEAR(variance({3, 3, 3, 3}), 0);
}

TEST_CASE(Variance, IgnoresLargeOffset) {
    // Air pressure in pascals: large values that differ little.
    const Vector readings{101304, 101307, 101313, 101316};
    CHECK_NEAR(variance(readings), 22.5);
}
