target_sources(numkit_tests PRIVATE tests/random_tests.cpp)
add_test(NAME Dot.OfRandomVectorsIsPositive COMMAND numkit_tests Dot.OfRandomVectorsIsPositive)
