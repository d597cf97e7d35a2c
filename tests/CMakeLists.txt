find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(GTest REQUIRED)

# Programs that the tests run.
add_executable(gtest_cases fixtures/gtest_cases.cpp)
target_link_libraries(gtest_cases PRIVATE GTest::gtest)
add_library(cuda_stand_in SHARED fixtures/cuda_stand_in.cpp)
set_target_properties(cuda_stand_in PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/cuda-stand-in)

add_library(test_support STATIC support/scratch.cpp support/suite.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC shakedown::jobs shakedown::formats Qt6::Test)

# Two executables hold every suite, as linking is the slow part. Each *_test.cpp is one CTest entry.
function(add_suites program)
  add_executable(${program} ${ARGN})
  set_target_properties(${program} PROPERTIES AUTOMOC ON)
  target_link_libraries(${program} PRIVATE test_support)
  target_precompile_headers(${program} PRIVATE <QTest> <QDir> <QProcess> <QTemporaryDir> <stop_token>)
  add_dependencies(${program} programs gtest_cases cuda_stand_in)
  list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS ARGN)
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${suite} COMMAND ${program} ${suite})
    set_tests_properties(${suite} PROPERTIES TIMEOUT 900 ENVIRONMENT LC_ALL=C.UTF-8)
  endforeach()
endfunction()

add_suites(core_tests core/main.cpp
  core/building/cmake_test.cpp
  core/building/reuse_test.cpp
  core/cli/cli_test.cpp
  core/formats/output_readers_test.cpp
  core/git/mirror_test.cpp
  core/git/workspace_test.cpp
  core/hardware/devices_test.cpp
  core/jobs/compare_test.cpp
  core/jobs/verdict_test.cpp
  core/perf/comparison_test.cpp
  core/process/process_test.cpp
  core/recipe/recipe_test.cpp
  core/store/store_test.cpp
  core/testing/ctest_oracle_test.cpp
  core/testing/google_cases_test.cpp)
target_link_libraries(core_tests PRIVATE Qt6::Sql)

add_suites(gui_tests gui/main.cpp gui/driver.cpp
  gui/demo_test.cpp
  gui/test_tree_model_test.cpp
  gui/window_test.cpp)
target_link_libraries(gui_tests PRIVATE shakedown::gui)

# Each suite includes its own moc output, which clang-tidy needs too.
add_custom_target(generated_for_lint)
add_dependencies(generated_for_lint core_tests_autogen gui_tests_autogen)
