set(core ${PROJECT_SOURCE_DIR}/core)
# formats/google_benchmark_report.cpp is now formats/benchmarks/google_benchmark.cpp.
get_target_property(old_formats shakedown_formats SOURCES)
list(FILTER old_formats EXCLUDE REGEX google_benchmark_report)
set_target_properties(shakedown_formats PROPERTIES SOURCES "${old_formats}")
target_sources(shakedown_formats PRIVATE ${core}/formats/benchmark_report.cpp)
foreach(name catch2 google_benchmark metric_names nvbench pytest_benchmark qt_test table_layout
             table_reading table_values)
  target_sources(shakedown_formats PRIVATE ${core}/formats/benchmarks/${name}.cpp)
endforeach()
foreach(name catch2 command google_benchmark nvbench pattern pytest_benchmark qt_test source table)
  target_sources(shakedown_perf PRIVATE ${core}/perf/sources/${name}.cpp)
endforeach()
target_sources(shakedown_building PRIVATE ${core}/building/benchmark_targets.cpp)
target_sources(shakedown_perf PRIVATE ${core}/perf/rules.cpp)
target_sources(shakedown_gui PRIVATE ${PROJECT_SOURCE_DIR}/gui/options/benchmark_choices.cpp
  ${PROJECT_SOURCE_DIR}/gui/options/benchmark_list.cpp)

if(SHAKEDOWN_BUILD_TESTS)
  # Belongs in tests/fixtures/frameworks.cmake, and in generated_for_lint, as qttest_cases does.
  find_package(Qt6 REQUIRED COMPONENTS Test)
  add_executable(qttest_benchmarks tests/fixtures/qttest_benchmarks.cpp)
  target_link_libraries(qttest_benchmarks PRIVATE Qt6::Test)
  set_target_properties(qttest_benchmarks PROPERTIES AUTOMOC ON)
  add_dependencies(library_tests qttest_benchmarks)
  add_dependencies(core_tests qttest_benchmarks)

  part_suite(library_tests tests/core/formats/benchmark_report_test.cpp)
  part_suite(library_tests tests/core/perf/benchmark_sources_test.cpp)
  part_suite(library_tests tests/core/recipe/benchmark_recipe_test.cpp)
  part_suite(core_tests tests/core/jobs/benchmark_programs_test.cpp) # POSIX; needs pytest-benchmark
  part_suite(gui_tests tests/gui/benchmark_form_test.cpp) # POSIX, as Scratch runs git
endif()
