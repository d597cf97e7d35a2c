#include "numkit.h"

// The innermost loop runs along rows, which lie next to each other in memory.
numkit::Matrix numkit::matmul(const Matrix& a, const Matrix& b) {
    Matrix product(a.size);
    for (std::size_t row = 0; row < a.size; ++row) {
        for (std::size_t k = 0; k < a.size; ++k) {
            const float factor = a(row, k);
            for (std::size_t column = 0; column < a.size; ++column) {
                product(row, column) += factor * b(k, column);
            }
        }
    }
    return product;
}
