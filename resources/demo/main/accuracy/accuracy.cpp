// Prints results for fixed inputs as JSON. reference.json has the same, in double precision.
#include "numkit.h"

#include <iomanip>
#include <iostream>

namespace {

/// Values within 1 of `offset`, the same on every system.
numkit::Vector inputs(int seed, int offset = 0) {
    numkit::Vector values;
    for (int i = 0; i < 64; ++i) {
        const int thousandths = (seed * 7919 + i * i * 104729) % 2001 - 1000;
        values.push_back(static_cast<float>(offset + thousandths / 1000.0));
    }
    return values;
}

void print(const char* start, const numkit::Vector& values) {
    const char* separator = ": [";
    std::cout << start << std::setprecision(9);
    for (const float value : values) {
        std::cout << separator << value;
        separator = ", ";
    }
    std::cout << "]";
}

} // namespace

int main() {
    numkit::Vector dots;
    numkit::Vector variances;
    for (int i = 0; i < 40; ++i) {
        dots.push_back(numkit::dot(inputs(i), inputs(i + 1)));
        variances.push_back(numkit::variance(inputs(i, i * i / 2)));
    }
    numkit::Matrix matrix(8);
    matrix.values = inputs(0);
    print("{\"dot\"", dots);
    print(",\n \"matmul\"", numkit::matmul(matrix, matrix).values);
    print(",\n \"variance\"", variances);
    std::cout << "}\n";
    return 0;
}
