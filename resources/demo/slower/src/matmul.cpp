#include "numkit.h"

// Each element is a row of `a` times a column of `b`.
numkit::Matrix numkit::matmul(const Matrix& a, const Matrix& b) {
    Matrix product(a.size);
    for (std::size_t row = 0; row < a.size; ++row) {
        for (std::size_t column = 0; column < a.size; ++column) {
            for (std::size_t k = 0; k < a.size; ++k) {
                product(row, column) += a(row, k) * b(k, column);
            }
        }
    }
    return product;
}
