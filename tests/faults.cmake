# The tests of what shakedown-cli does when it is killed, or its disk, store or tests go wrong.

add_framework_cases(gtest_flood gtest_flood.cpp GTest::gtest_main)
add_framework_cases(doctest_flood doctest_flood.cpp)
target_include_directories(doctest_flood SYSTEM PRIVATE ${DOCTEST_INCLUDE_DIR})

if(NOT WIN32)
  set(fault_posix_suites core/faults/disk_faults_posix_test.cpp core/faults/kill_posix_test.cpp)
endif()
add_suites(fault_tests NEEDS_GIT
  SOURCES core/main.cpp core/faults/cli_run.cpp ${fault_posix_suites}
  POSIX_SUITES
    core/faults/store_faults_test.cpp
    core/faults/unruly_tests_test.cpp
    core/faults/workspace_faults_test.cpp)
target_link_libraries(fault_tests PRIVATE test_repositories test_runs Qt6::Sql)
