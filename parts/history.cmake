set(root ${PROJECT_SOURCE_DIR})
target_sources(shakedown_store PRIVATE ${root}/core/store/history.cpp ${root}/core/store/indexer.cpp
  ${root}/core/store/run_record.cpp ${root}/core/store/test_statistics.cpp)
target_sources(shakedown_perf PRIVATE ${root}/core/perf/steps.cpp)
target_sources(shakedown_jobs PRIVATE ${root}/core/jobs/run_diff.cpp)
target_sources(shakedown_gui PRIVATE ${root}/gui/history/commit_grid.cpp
  ${root}/gui/history/runs_tab.cpp ${root}/gui/history/saved_run_page.cpp
  ${root}/gui/history/test_statistics_tab.cpp ${root}/gui/history/trend_details.cpp
  ${root}/gui/history/trends_tab.cpp)

if(SHAKEDOWN_BUILD_TESTS)
  add_library(test_runs STATIC ${root}/tests/support/saved_runs.cpp)
  target_link_libraries(test_runs PUBLIC test_support shakedown::store PRIVATE Qt6::Sql)
  foreach(program IN ITEMS library_tests core_tests gui_tests)
    target_link_libraries(${program} PRIVATE test_runs)
  endforeach()
  # Only history_page_test needs POSIX.
  target_sources(library_tests PRIVATE ${root}/tests/core/perf/steps_test.cpp
    ${root}/tests/core/store/history_test.cpp)
  qt_add_resources(library_tests second_store PREFIX / BASE ${root}/tests
    FILES ${root}/tests/fixtures/store_schema_2.sql)
  target_sources(core_tests PRIVATE ${root}/tests/core/jobs/run_diff_test.cpp)
  target_sources(gui_tests PRIVATE ${root}/tests/gui/history_page_test.cpp)

  shakedown_program(history_speed NEEDS_GIT
    SOURCES ${root}/tests/bench/history_speed.cpp ${root}/tests/gui/driver.cpp)
  set_target_properties(history_speed PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_libraries(history_speed PRIVATE test_repositories test_runs shakedown::gui)
endif()
