// Dense vectors and square matrices of floats.
#pragma once

#include <cstddef>
#include <vector>

namespace numkit {

using Vector = std::vector<float>;

struct Matrix {
    explicit Matrix(std::size_t side) : size(side), values(side * side) {}

    float& operator()(std::size_t row, std::size_t column) { return values[row * size + column]; }
    const float& operator()(std::size_t row, std::size_t column) const {
        return values[row * size + column];
    }

    std::size_t size;
    Vector values;
};

float dot(const Vector& a, const Vector& b);

/// The population variance of at least one value.
float variance(const Vector& values);

Matrix matmul(const Matrix& a, const Matrix& b);

/// Only in a build with a GPU back end. Throws if the device fails.
Matrix matmulOnGpu(const Matrix& a, const Matrix& b);

} // namespace numkit
