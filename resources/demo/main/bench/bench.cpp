// Prints the best time of one operation over a twentieth of a second.
#include "numkit.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <string>

int main(int argc, char** argv) {
    using Clock = std::chrono::steady_clock;
    const numkit::Vector values(16384, 0.5F);
    numkit::Matrix matrix(256);
    std::fill(matrix.values.begin(), matrix.values.end(), 0.25F);
    const std::map<std::string, std::function<float()>> operations{
        {"dot",
         [&] {
             return numkit::dot(values, values);
         }},
        {"matmul",
         [&] {
             return numkit::matmul(matrix, matrix)(0, 0);
         }},
        {"variance", [&] {
             return numkit::variance(values);
         }}};
    if (argc != 2 || operations.count(argv[1]) == 0) {
        std::cerr << "Usage: numkit_bench dot|matmul|variance\n";
        return 2;
    }
    const auto& operation = operations.at(argv[1]);
    auto best = Clock::duration::max();
    float result = 0;
    for (const auto end = Clock::now() + std::chrono::milliseconds(50); Clock::now() < end;) {
        const auto start = Clock::now();
        result = operation();
        best = std::min(best, Clock::now() - start);
    }
    std::cout << "Result: " << result << "\nBest: " << std::fixed
              << std::chrono::duration<double, std::micro>(best).count() << " us\n";
    return 0;
}
