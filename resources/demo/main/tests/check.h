// Just enough of a test framework that the library needs none installed.
#pragma once

#include <map>
#include <string>

std::map<std::string, void (*)()>& testCases();

void checkNear(double actual, double expected, const char* what, const char* file, int line);

#define CHECK_NEAR(actual, expected) checkNear(actual, expected, #actual, __FILE__, __LINE__)

#define TEST_CASE(suite, name)                                                                     \
    static void test##suite##name();                                                               \
    static const bool known##suite##name =                                                         \
        testCases().emplace(#suite "." #name, test##suite##name).second;                           \
    static void test##suite##name()
