cmake_minimum_required(VERSION 3.20)
project(numkit VERSION 1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(NUMKIT_GPU "" CACHE STRING "GPU back end: CUDA, OpenCL, or empty for none")

add_library(numkit src/dot.cpp src/matmul.cpp src/variance.cpp)
target_include_directories(numkit PUBLIC include)

add_executable(numkit_bench bench/bench.cpp)
target_link_libraries(numkit_bench PRIVATE numkit)

add_executable(numkit_accuracy accuracy/accuracy.cpp)
target_link_libraries(numkit_accuracy PRIVATE numkit)

enable_testing()
add_executable(numkit_tests tests/main.cpp tests/cpu_tests.cpp)
target_link_libraries(numkit_tests PRIVATE numkit)
foreach(case
    Dot.OfSmallVectors Dot.OfNothingIsZero Dot.OfOrthogonalVectorsIsZero
    Matmul.OfSmallMatrices Matmul.ByIdentityChangesNothing
    Variance.OfKnownSample Variance.OfConstantIsZero Variance.IgnoresLargeOffset)
  add_test(NAME ${case} COMMAND numkit_tests ${case})
endforeach()

include(tests/more.cmake OPTIONAL)

if(NUMKIT_GPU)
  include(gpu/gpu.cmake)
endif()
