// Prints the GB/s of a plain 1 GiB device-to-device copy, counting read and write.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

void check(cudaError_t result) {
    if (result != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(result));
        std::exit(1);
    }
}

} // namespace

int main() {
    constexpr std::size_t bytes = std::size_t{1} << 30;
    constexpr int copies = 20;
    void* from = nullptr;
    void* to = nullptr;
    check(cudaMalloc(&from, bytes));
    check(cudaMalloc(&to, bytes));
    check(cudaMemset(from, 0x5a, bytes));
    double best = 0;
    for (int round = 0; round < 5; ++round) {
        check(cudaDeviceSynchronize());
        const auto start = std::chrono::steady_clock::now();
        for (int copy = 0; copy < copies; ++copy) {
            check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice));
        }
        check(cudaDeviceSynchronize());
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        best = std::max(best, 2.0 * bytes * copies / taken.count() / 1e9);
    }
    std::printf("%.1f\n", best);
}
