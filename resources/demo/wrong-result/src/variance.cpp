#include "numkit.h"

// One pass over the data: the mean of the squares less the square of the mean.
float numkit::variance(const Vector& values) {
    float sum = 0;
    float squares = 0;
    for (const float value : values) {
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<float>(values.size());
    return squares / count - (sum / count) * (sum / count);
}
