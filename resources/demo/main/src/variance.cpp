#include "numkit.h"

#include <numeric>

float numkit::variance(const Vector& values) {
    const auto count = static_cast<float>(values.size());
    const float mean = std::accumulate(values.begin(), values.end(), 0.0F) / count;
    float squares = 0;
    for (const float value : values) {
        squares += (value - mean) * (value - mean);
    }
    return squares / count;
}
