# The seeded fuzz of the parsers. docs/development.md describes it.

add_suites(fuzz_tests STANDS_ALONE
  SOURCES fuzz/ci_parsers.cpp fuzz/document_parsers.cpp fuzz/faulty_parsers.cpp fuzz/feeding.cpp
          fuzz/format_parsers.cpp fuzz/main.cpp fuzz/mutation.cpp fuzz/parsers.cpp
  POSIX_SUITES fuzz/fuzz_test.cpp)
if(SHAKEDOWN_HEADERS_ONLY)
  target_sources(fuzz_tests PRIVATE fixtures/keychain_stand_in.cpp)
endif()
target_link_libraries(fuzz_tests PRIVATE keychain_library shakedown::binary shakedown::checklist
  shakedown::ci shakedown::formats shakedown::recipe shakedown::store)
target_compile_definitions(fuzz_tests PRIVATE SHAKEDOWN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Only compiled here, as linking it takes libFuzzer.
add_library(fuzz_images OBJECT bench/fuzz_images.cpp)
target_include_directories(fuzz_images PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_images PRIVATE shakedown::binary)
