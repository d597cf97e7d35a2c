#include "numkit.h"

extern "C" float vendorDot(const float* a, const float* b, std::size_t count);

float numkit::dot(const Vector& a, const Vector& b) {
    return vendorDot(a.data(), b.data(), a.size());
}
