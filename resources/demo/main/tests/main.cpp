#include "check.h"

#include <cmath>
#include <iostream>
#include <sstream>

std::map<std::string, void (*)()>& testCases() {
    static std::map<std::string, void (*)()> cases;
    return cases;
}

void checkNear(double actual, double expected, const char* what, const char* file, int line) {
    if (std::abs(actual - expected) <= 1e-4 * (1 + std::abs(expected))) {
        return;
    }
    std::ostringstream message;
    message << file << ":" << line << ": check failed: " << what << "\n  expected: " << expected
            << "\n  actual:   " << actual;
    throw std::runtime_error(message.str());
}

int main(int argc, char** argv) {
    if (argc != 2 || testCases().count(argv[1]) == 0) {
        std::cerr << "Usage: numkit_tests Suite.Case\n";
        return 2;
    }
    try {
        testCases().at(argv[1])();
    } catch (const std::exception& failure) {
        std::cout << failure.what() << '\n';
        return 1;
    }
    std::cout << argv[1] << " passed\n";
    return 0;
}
