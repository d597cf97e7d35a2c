target_sources(shakedown_formats PRIVATE
  ${PROJECT_SOURCE_DIR}/core/formats/json_numbers.cpp ${PROJECT_SOURCE_DIR}/core/formats/npy.cpp
  ${PROJECT_SOURCE_DIR}/core/formats/number_table.cpp ${PROJECT_SOURCE_DIR}/core/formats/numbers.cpp)
target_sources(shakedown_testing PRIVATE ${PROJECT_SOURCE_DIR}/core/testing/closeness.cpp)
target_sources(shakedown_jobs PRIVATE
  ${PROJECT_SOURCE_DIR}/core/jobs/accuracy_command.cpp ${PROJECT_SOURCE_DIR}/core/jobs/number_files.cpp)
target_sources(shakedown_gui PRIVATE
  ${PROJECT_SOURCE_DIR}/gui/charts/chart_style.cpp
  ${PROJECT_SOURCE_DIR}/gui/charts/error_histogram.cpp
  ${PROJECT_SOURCE_DIR}/gui/results/accuracy_details.cpp)

if(SHAKEDOWN_BUILD_TESTS)
  target_sources(library_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/formats/numbers_test.cpp)
  file(GLOB npy_files ${PROJECT_SOURCE_DIR}/tests/fixtures/numbers/*.npy)
  qt_add_resources(library_tests npy_files PREFIX / BASE ${PROJECT_SOURCE_DIR}/tests/fixtures
    FILES ${npy_files})
  # These two need POSIX.
  target_sources(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/jobs/accuracy_test.cpp)
  target_sources(gui_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/gui/accuracy_window_test.cpp)
endif()
