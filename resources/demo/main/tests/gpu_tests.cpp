#include "check.h"
#include "numkit.h"

using namespace numkit;

TEST_CASE(Gpu, MatmulMatchesCpu) {
    Matrix a(48);
    Matrix b(48);
    for (std::size_t i = 0; i < a.values.size(); ++i) {
        a.values[i] = static_cast<float>(i % 7);
        b.values[i] = static_cast<float>(i % 11) - 4;
    }
    const Matrix onCpu = matmul(a, b);
    const Matrix onGpu = matmulOnGpu(a, b);
    for (std::size_t i = 0; i < onCpu.values.size(); ++i) {
        CHECK_NEAR(onGpu.values[i], onCpu.values[i]);
    }
}
