# The tests of CI definitions, plans and evidence, and the GitHub that the window's tests ask too.

add_library(test_github STATIC core/ci/github_stand_in.cpp)
target_link_libraries(test_github PUBLIC test_basics test_server)

add_suites(ci_tests STANDS_ALONE
  SOURCES core/main.cpp core/transfer/samples.cpp
    core/ci/appveyor_test.cpp
    core/ci/azure_test.cpp
    core/ci/circleci_test.cpp
    core/ci/ctest_output_test.cpp
    core/ci/evidence_samples.cpp
    core/ci/evidence_test.cpp
    core/ci/framework_output_test.cpp
    core/ci/github_expression_cases_test.cpp
    core/ci/github_expression_test.cpp
    core/ci/github_link_test.cpp
    core/ci/github_log_test.cpp
    core/ci/github_steps_test.cpp
    core/ci/github_workflow_test.cpp
    core/ci/gitlab_test.cpp
    core/ci/installed_packages_test.cpp
    core/ci/other_logs_test.cpp
    core/ci/plan_hazards_test.cpp
    core/ci/plan_steps_test.cpp
    core/ci/result_files_test.cpp
    core/ci/step_output_test.cpp
    core/ci/travis_test.cpp
    core/ci/yaml_test.cpp)
if(SHAKEDOWN_HEADERS_ONLY)
  target_sources(ci_tests PRIVATE fixtures/keychain_stand_in.cpp)
endif()
target_link_libraries(ci_tests PRIVATE test_github keychain_library shakedown::ci shakedown::environment
  shakedown::transfer LibArchive::LibArchive)
target_compile_definitions(ci_tests PRIVATE SHAKEDOWN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
