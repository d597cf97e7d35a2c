target_sources(shakedown_formats PRIVATE ${PROJECT_SOURCE_DIR}/core/formats/coverage_paths.cpp
  ${PROJECT_SOURCE_DIR}/core/formats/coverage_report.cpp)
target_sources(shakedown_git PRIVATE ${PROJECT_SOURCE_DIR}/core/git/changed_lines.cpp)
target_sources(shakedown_building PRIVATE ${PROJECT_SOURCE_DIR}/core/building/coverage_tools.cpp
  ${PROJECT_SOURCE_DIR}/core/building/instrumentation.cpp)
target_sources(shakedown_jobs PRIVATE ${PROJECT_SOURCE_DIR}/core/jobs/line_measurement.cpp)
part_suite(library_tests tests/core/formats/coverage_report_test.cpp)
# These two need POSIX, and gcovr, lcov, python3-coverage, clang, llvm and libclang-rt-dev.
part_suite(core_tests tests/core/jobs/coverage_test.cpp)
part_suite(gui_tests tests/gui/coverage_tab_test.cpp)
