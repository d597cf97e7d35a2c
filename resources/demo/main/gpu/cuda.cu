#include "numkit.h"

#include <stdexcept>

namespace {

__global__ void multiply(const float* a, const float* b, float* product, unsigned size) {
    float sum = 0;
    for (unsigned k = 0; k < size; ++k) {
        sum += a[blockIdx.x * size + k] * b[k * size + blockIdx.y];
    }
    product[blockIdx.x * size + blockIdx.y] = sum;
}

void check(cudaError_t result) {
    if (result != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA error: ") + cudaGetErrorString(result));
    }
}

} // namespace

numkit::Matrix numkit::matmulOnGpu(const Matrix& a, const Matrix& b) {
    Matrix product(a.size);
    const std::size_t count = a.values.size();
    const std::size_t bytes = count * sizeof(float);
    const auto size = static_cast<unsigned>(a.size);
    float* device = nullptr;
    check(cudaMalloc(&device, 3 * bytes));
    check(cudaMemcpy(device, a.values.data(), bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(device + count, b.values.data(), bytes, cudaMemcpyHostToDevice));
    multiply<<<dim3(size, size), 1>>>(device, device + count, device + 2 * count, size);
    check(cudaGetLastError());
    check(cudaMemcpy(product.values.data(), device + 2 * count, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(device));
    return product;
}
