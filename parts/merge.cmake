target_sources(shakedown_git PRIVATE ${PROJECT_SOURCE_DIR}/core/git/merging.cpp
  ${PROJECT_SOURCE_DIR}/core/git/pull_request.cpp)
target_sources(shakedown_jobs PRIVATE ${PROJECT_SOURCE_DIR}/core/jobs/fork_trust.cpp)
# All of these suites need POSIX.
target_sources(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/git/merging_test.cpp
  ${PROJECT_SOURCE_DIR}/tests/core/git/pull_request_test.cpp)
target_sources(gui_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/gui/merge_window_test.cpp)
target_sources(shakedown_gui PRIVATE ${PROJECT_SOURCE_DIR}/gui/run/trust_gate.cpp)
