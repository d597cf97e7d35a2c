# vendor_blas stands for a prebuilt library: it lies in a folder of its own, and nothing records
# where.
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_library(vendor_blas SHARED vendor/blas.cpp)
set_target_properties(vendor_blas PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY vendor/lib RUNTIME_OUTPUT_DIRECTORY vendor/bin)

add_library(numkit_fast SHARED src/fast.cpp)
target_include_directories(numkit_fast PUBLIC include)
target_link_libraries(numkit_fast PRIVATE vendor_blas)
set_target_properties(numkit_fast PROPERTIES SKIP_BUILD_RPATH ON)

add_executable(numkit_fast_tests tests/main.cpp tests/fast_tests.cpp)
target_link_libraries(numkit_fast_tests PRIVATE numkit_fast)
foreach(case Fast.DotOfSmallVectors Fast.DotOfNothingIsZero Fast.DotOfOppositesIsNegative)
  add_test(NAME ${case} COMMAND numkit_fast_tests ${case})
endforeach()
