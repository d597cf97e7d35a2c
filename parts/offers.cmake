set(root ${PROJECT_SOURCE_DIR})
target_sources(shakedown_building PRIVATE ${root}/core/building/benchmark_switches.cpp)
target_sources(shakedown_testing PRIVATE ${root}/core/testing/benchmark_entries.cpp)
target_sources(shakedown_perf PRIVATE ${root}/core/perf/output_line.cpp
  ${root}/core/perf/output_numbers.cpp)
target_sources(shakedown_jobs PRIVATE ${root}/core/jobs/build_contents.cpp
  ${root}/core/jobs/measuring_offers.cpp)
target_sources(shakedown_gui PRIVATE ${root}/gui/results/metric_form.cpp
  ${root}/gui/results/number_offer.cpp ${root}/gui/results/timing_offer.cpp
  ${root}/gui/widgets/number_view.cpp)
target_sources(library_tests PRIVATE ${root}/tests/core/perf/output_numbers_test.cpp)
# These two suites need POSIX.
target_sources(core_tests PRIVATE ${root}/tests/core/jobs/measuring_offers_test.cpp)
target_sources(gui_tests PRIVATE ${root}/tests/gui/benchmark_offers_test.cpp)
