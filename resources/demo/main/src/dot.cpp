#include "numkit.h"

#include <numeric>

float numkit::dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}
