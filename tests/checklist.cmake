# The tests of checklists that run: their rounds, bundles, schedules and Slurm jobs.

add_suites(checklist_tests NEEDS_GIT
  SOURCES core/main.cpp core/reports/readers.cpp
  POSIX_SUITES support/slurm_cluster.cpp
    core/checklist/bundle_test.cpp
    core/checklist/nightly_test.cpp
    core/checklist/package_checks_test.cpp
    core/checklist/round_reports_test.cpp
    core/checklist/round_run_test.cpp
    core/checklist/slurm_test.cpp)
target_link_libraries(checklist_tests PRIVATE test_repositories test_runs Qt6::Network)
